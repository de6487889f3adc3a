/* When a probe runs, and what its runs add up to. No I/O and no clock. */
#pragma once

#include "crd/types/spec.h"

/* Why a probe could not be run. None of these says anything about the game. */
enum probe_trouble {
    TROUBLE_NONE,
    TROUBLE_DENIED,     /* no right to pods/exec */
    TROUBLE_API_SERVER, /* it cannot be reached, or turns everything away */
    TROUBLE_STOPPED,    /* the container is not running, or its node is out of touch */
    TROUBLE_OTHER,
    TROUBLE_LATE, /* it did run, but long after it was due */
    TROUBLE_COUNT
};

/* One run. */
struct probe_outcome {
    enum probe_trouble trouble;
    bool passed;
    bool timed_out;
    bool abandoned;   /* we hung up on a command, which may still be running */
    const char *text; /* its output, or the cause of the trouble */
    /* The body, or standard output alone, as it came. If it was cut short, it is still longer than
     * MAX_COUNTERS_TEXT. */
    const char *raw;
    size_t raw_length;
};

/* Runs in a row with one outcome. All zeroes is none. */
struct probe_streak {
    bool passed;
    uint32_t length;
};

/* Counts a run, and says whether the streak has reached its threshold. */
bool probe_streak_add(struct probe_streak *streak, const struct probe *probe, bool passed);

/* The wait for the first run on a container that has been up for `age_ms`: the rest of the initial
 * delay, and a part of the period that `seed` and `id` choose. Ids spread evenly over the period.
 */
int64_t probe_first_wait_ms(const struct probe *probe, int64_t age_ms, uint64_t seed, int32_t id);

/* The first instant after `now_ms` that is in step with `due_ms`. Missed runs are not made up for,
 * and a delay that struck many probes at once does not bunch them. */
int64_t probe_next_due_ms(const struct probe *probe, int64_t due_ms, int64_t now_ms);

/* The least wait after so many commands in a row were abandoned. Runtimes leave them running, and
 * at the usual pace they would fill the game's container. */
int64_t probe_rest_ms(const struct probe *probe, uint32_t abandoned);

/* Whether a run that starts `late_ms` after it was due is worth a warning. */
bool probe_is_late(const struct probe *probe, int64_t late_ms);

/* Changes with anything that makes earlier runs count for nothing. */
uint64_t probe_digest(const struct probe *probe);

/* As struct probe_result wants it, and at most MAX_PROBE_OUTPUT bytes. */
NONNULL_RESULT const char *probe_clean_output(struct arena *arena, const char *bytes,
                                              size_t length);

/* The troubles of one quality of one set. All zeroes is none. */
struct probe_troubles {
    int64_t quiet_until_ms[TROUBLE_COUNT], news_from_ms[TROUBLE_COUNT];
    int64_t paused_until_ms, pause_ms;
};

enum probe_report {
    REPORT_NOTHING,
    REPORT_REMINDER, /* it goes on, and the last Event will soon expire */
    REPORT_NEWS
};

/* Notes the end of a run, also one without trouble. A trouble that would strike every server alike
 * pauses them all, for longer each time. */
enum probe_report probe_troubles_note(struct probe_troubles *troubles, enum probe_trouble trouble,
                                      int64_t now_ms);
