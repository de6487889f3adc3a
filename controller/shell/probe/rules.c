#include "controller/shell/probe/rules.h"

#include "pkg/base/buffer.h"

#define REMINDER_MS (30 * MINUTE_MS) /* an Event lasts an hour */
#define LONGEST_PAUSE_MS (16 * SECOND_MS)
#define LONGEST_REST_MS (5 * MINUTE_MS)
#define LEAST_LATENESS_MS (30 * SECOND_MS)
/* 2^32 over the golden ratio: any run of its multiples is spread evenly. */
#define GOLDEN UINT32_C(0x9e3779b9)

bool probe_streak_add(struct probe_streak *streak, const struct probe *probe, bool passed)
{
    uint32_t threshold = passed ? probe->success_threshold : probe->failure_threshold;

    if (streak->passed != passed)
        *streak = (struct probe_streak){.passed = passed};
    streak->length += streak->length < threshold;
    return streak->length >= threshold;
}

/* A spec that the API server has not checked may hold anything. */
static int64_t period_ms(const struct probe *probe)
{
    return MIN(MAX(probe->period_ms, 1), DAY_MS);
}

int64_t probe_first_wait_ms(const struct probe *probe, int64_t age_ms, uint64_t seed, int32_t id)
{
    uint32_t fraction = (uint32_t)seed + (uint32_t)id * GOLDEN;
    /* However long the period, a new server soon has a result. */
    int64_t spread_ms = MIN(period_ms(probe), MINUTE_MS);

    return MAX(probe->initial_delay_ms - MAX(age_ms, 0), 0) + (fraction * spread_ms >> 32);
}

int64_t probe_next_due_ms(const struct probe *probe, int64_t due_ms, int64_t now_ms)
{
    return due_ms + (MAX(now_ms - due_ms, 0) / period_ms(probe) + 1) * period_ms(probe);
}

int64_t probe_rest_ms(const struct probe *probe, uint32_t abandoned)
{
    if (!abandoned || abandoned < probe->failure_threshold)
        return 0;
    return MIN(period_ms(probe) << MIN(abandoned - probe->failure_threshold, 20u), LONGEST_REST_MS);
}

bool probe_is_late(const struct probe *probe, int64_t late_ms)
{
    return late_ms > MAX(period_ms(probe), LEAST_LATENESS_MS);
}

uint64_t probe_digest(const struct probe *probe)
{
    const int64_t numbers[] = {
        probe->type,
        probe->port,
        probe->https,
        probe->period_ms,
        probe->timeout_ms,
        probe->initial_delay_ms,
        probe->success_threshold,
        probe->failure_threshold,
    };
    uint64_t hash = hash_text(hash_text(HASH_START, probe->container), probe->path);

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        hash = hash_number(hash, numbers[i]);
    EACH (word, probe->command)
        hash = hash_text(hash, *word);
    EACH (header, probe->headers)
        hash = hash_text(hash_text(hash, header->key), header->value);
    return hash;
}

const char *probe_clean_output(struct arena *arena, const char *bytes, size_t length)
{
    CLEANUP(buffer_done) struct buffer kept = {0};

    for (size_t i = 0; i < length; i++)
        if (bytes[i] != '\n' && bytes[i] != '\r' && bytes[i] != '|')
            buffer_add(&kept, bytes[i] ? &bytes[i] : "?", 1);
    return text_printable(arena, buffer_text(&kept), MAX_PROBE_OUTPUT);
}

enum probe_report probe_troubles_note(struct probe_troubles *troubles, enum probe_trouble trouble,
                                      int64_t now_ms)
{
    if (trouble == TROUBLE_NONE) {
        troubles->paused_until_ms = troubles->pause_ms = 0;
        return REPORT_NOTHING;
    }
    if ((trouble == TROUBLE_DENIED || trouble == TROUBLE_API_SERVER) &&
        now_ms >= troubles->paused_until_ms) {
        troubles->pause_ms = MIN(MAX(troubles->pause_ms * 2, SECOND_MS), LONGEST_PAUSE_MS);
        troubles->paused_until_ms = now_ms + troubles->pause_ms;
    }

    bool news = now_ms >= troubles->news_from_ms[trouble];

    troubles->news_from_ms[trouble] = now_ms + REMINDER_MS;
    if (now_ms < troubles->quiet_until_ms[trouble])
        return REPORT_NOTHING;
    troubles->quiet_until_ms[trouble] = now_ms + REMINDER_MS;
    return news ? REPORT_NEWS : REPORT_REMINDER;
}
