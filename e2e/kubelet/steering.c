#include "e2e/kubelet/steering.h"

#include "pkg/base/text.h"

static unsigned parse_word(const char *word, size_t length)
{
    static const struct {
        const char *word;
        unsigned flag;
    } known[] = {
        {"hold-start", STEER_HOLD_START},   {"hold-termination", STEER_HOLD_TERMINATION},
        {"hold-job", STEER_HOLD_JOB},       {"never-ready", STEER_NEVER_READY},
        {"broken", STEER_BROKEN},           {"fail", STEER_FAIL},
        {"release", STEER_RELEASE},         {"dead", STEER_DEAD},
        {"endpoint-ip", STEER_ENDPOINT_IP}, {"reject", STEER_REJECT},
        {"infeasible", STEER_INFEASIBLE},   {"deferred", STEER_DEFERRED},
    };

    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strlen(known[i].word) == length && memcmp(known[i].word, word, length) == 0)
            return known[i].flag;
    return STEER_UNKNOWN;
}

unsigned steering_parse_for(const char *words, const char *id)
{
    unsigned flags = 0;

    while (words && *(words += strspn(words, ", "))) {
        size_t length = strcspn(words, ", "), stem = strcspn(words, ", @");

        if (stem == length ||
            (id && strlen(id) == length - stem - 1 && text_starts(words + stem + 1, id)))
            flags |= parse_word(words, stem);
        words += length;
    }
    return flags;
}

unsigned steering_parse(const char *words)
{
    return steering_parse_for(words, NULL);
}
