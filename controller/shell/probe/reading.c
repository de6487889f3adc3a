#include "controller/shell/probe/reading.h"

#include "crd/codec/codec.h"

/* The core drops a reading after about this long, and must be told when it is back. */
static bool has_lapsed(const struct probe_result *result, const struct probe *probe, int64_t now_ms)
{
    return now_ms - result->read_ms > MAX(3 * probe->period_ms, 30 * SECOND_MS);
}

bool probe_reading_take(struct probe_reading *reading, struct probe_result *result,
                        const struct probe *probe, const struct probe_outcome *outcome,
                        int64_t began_ms)
{
    CLEANUP(arena_done) struct arena scratch = {0};
    struct counters counters = {0};
    const char *fault = counters_parse(&scratch, outcome->raw, outcome->raw_length, &counters);
    bool lapsed = has_lapsed(result, probe, began_ms);

    result->read_ms = began_ms;
    if (reading->text && !fault == !result->fault && counters_equal(&counters, &result->counters))
        return lapsed && !fault;
    probe_reading_done(reading);
    reading->text = arena_strdup(&reading->arena, outcome->text);
    result->counters = counters_copy(&reading->arena, &counters);
    result->fault = arena_strdup(&reading->arena, fault);
    return true;
}

void probe_reading_done(struct probe_reading *reading)
{
    arena_done(&reading->arena);
    reading->text = NULL;
}
