#include "cli/cluster/counters.h"

struct counters counters_sum(struct arena *arena, const struct servers *servers)
{
    struct counters sums = {0};

    EACH (server, *servers)
        EACH (counter, (*server)->status.counters) {
            const struct counter *sum = counters_find(&sums, counter->name);

            counters_set(arena, &sums, counter->name, counter->value + (sum ? sum->value : 0));
        }
    return sums;
}

cJSON *counters_document(const struct counters *counters)
{
    cJSON *doc = cJSON_CreateObject();

    EACH (counter, *counters)
        json_set(doc, counter->name, cJSON_CreateNumber(counter->value));
    return doc;
}

const char *counters_words(struct arena *arena, const cJSON *document)
{
    CLEANUP(buffer_done) struct buffer text = {0};
    const cJSON *counter;

    cJSON_ArrayForEach (counter, document) {
        buffer_separate(&text, ",");
        buffer_printf(&text, "%s=%.15g", counter->string, counter->valuedouble);
    }
    return text.length ? buffer_keep(&text, arena) : NULL;
}
