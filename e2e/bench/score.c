#include <stdio.h>

#include "controller/core/solver/deal.h"
#include "e2e/bench/tool.h"
#include "pkg/base/text.h"

struct places {
    LIST(int32_t);
};

static uint32_t most_together(struct arena *arena, const struct places *places, uint32_t nodes)
{
    uint32_t *counts = NEW_ARRAY(arena, uint32_t, nodes), most = 0;

    for (uint32_t i = 0; i < places->count; i++) {
        if (i >= nodes)
            counts[places->at[i - nodes]]--;
        counts[places->at[i]]++;
        most = MAX(most, counts[places->at[i]]);
    }
    return most;
}

int tool_score(struct kube_client *client, char **args)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct places places = {0};
    uint32_t nodes = tool_number(args[0]);
    char line[32];
    int64_t node;

    (void)client;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        if (text_to_int(line, 1, nodes, &node) < 0) {
            fprintf(stderr, "bench-tool: not one of the nodes: %s\n", line);
            return 1;
        }
        *PUSH(&arena, places) = (int32_t)node - 1;
    }
    if (!places.count)
        return 1;

    /* Residues are matched to nodes in the way that flatters the layout most. */
    struct deal deal = {
        .servers = places.count, .places = nodes, .consecutive = 1, .now = places.at};
    struct layout layout = deal_layout(&arena, &deal);

    printf("%.0f %u\n", 100.0 * (places.count - layout.moves) / places.count,
           most_together(&arena, &places, nodes));
    return 0;
}
