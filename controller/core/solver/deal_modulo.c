/* Layouts dealt in turn. A pattern says which servers share a place; matching says which place. */
#include <string.h>

#include "controller/core/solver/deal_private.h"
#include "pkg/base/matching.h"
#include "pkg/base/random.h"

enum {
    HASH_RANGE = 256
};

/* Servers that stay count most. The rest breaks ties in a way that does not depend on where the
 * servers are, so the choice holds while it is carried out. */
static int64_t edge_weight(const struct deal *deal, uint32_t label, uint32_t place, int64_t staying)
{
    struct random hash = {(uint64_t)label << 32 | place};
    int64_t in_order = (int64_t)HASH_RANGE * deal->places;
    int64_t stays = 2 * in_order * deal->places;

    return staying * stays + (label == place ? in_order : random_below(&hash, HASH_RANGE));
}

/* The places that suit all the servers listed from `first`; NULL means any. */
static const uint64_t *common_tie(struct arena *arena, const struct deal *deal, int32_t first,
                                  const int32_t *next)
{
    const uint64_t *common = NULL;
    uint64_t *copy = NULL;

    for (int32_t server = first; server >= 0; server = next[server]) {
        const uint64_t *tie = deal_tie(deal, server);

        if (!common)
            common = tie;
        if (!tie || tie == common)
            continue;
        if (!copy)
            common = copy = arena_copy(arena, common, bitset_words(deal->places) * sizeof *copy);
        bitset_intersect(copy, tie, deal->places);
    }
    return common;
}

/* `tally` is all zeroes before and after. */
static struct matching_row group_row(struct arena *arena, const struct deal *deal, uint32_t label,
                                     int32_t first, const int32_t *next, int32_t *tally)
{
    struct matching_row row = {.allowed = common_tie(arena, deal, first, next)};

    for (int32_t server = first; server >= 0; server = next[server]) {
        int32_t place = deal->now[server];

        if (!deal_allows(deal, server, place) ||
            (row.allowed && !bitset_has(row.allowed, (uint32_t)place)))
            continue;
        if (tally[place]++ == 0)
            PUSH(arena, row.edges)->column = (uint32_t)place;
    }
    EACH (edge, row.edges) {
        edge->weight = edge_weight(deal, label, edge->column, tally[edge->column]);
        tally[edge->column] = 0;
    }
    return row;
}

/* Renames the places of `pattern` so that the fewest servers move. NULL if the ties forbid it. */
static int32_t *relabel(struct arena *arena, const struct deal *deal, int32_t *pattern)
{
    int32_t *first = deal_blank(arena, deal->places);
    int32_t *next = NEW_ARRAY(arena, int32_t, deal->servers);
    int32_t *tally = NEW_ARRAY(arena, int32_t, deal->places);
    uint32_t *row_of = NEW_ARRAY(arena, uint32_t, deal->places);
    struct matching_row *rows = NEW_ARRAY(arena, struct matching_row, deal->places);
    uint32_t count = 0;

    for (uint32_t server = 0; server < deal->servers; server++) {
        next[server] = first[pattern[server]];
        first[pattern[server]] = (int32_t)server;
    }
    for (uint32_t label = 0; label < deal->places; label++) {
        if (first[label] < 0)
            continue;
        rows[count] = group_row(arena, deal, label, first[label], next, tally);
        if (rows[count].allowed && bitset_next(rows[count].allowed, deal->places, 0) < 0)
            return NULL;
        row_of[label] = count++;
    }

    const int32_t *choice = matching_solve(arena, rows, count, deal->places);

    if (!choice)
        return NULL;
    for (uint32_t server = 0; server < deal->servers; server++)
        pattern[server] = choice[row_of[pattern[server]]];
    return pattern;
}

int32_t *deal_modulo(struct arena *arena, const struct deal *deal)
{
    int32_t *pattern = NEW_ARRAY(arena, int32_t, deal->servers);

    for (uint32_t server = 0; server < deal->servers; server++)
        pattern[server] = (int32_t)(server % deal->places);
    return relabel(arena, deal, pattern);
}

/* Names each place's zone by the zone's first place. The places that no tie mentions form zone
 * `places`. NULL if two ties overlap without being equal. */
static uint32_t *find_zones(struct arena *arena, const struct deal *deal)
{
    const uint64_t **ties = NEW_ARRAY(arena, const uint64_t *, deal->places);
    uint32_t *zone_of = NEW_ARRAY(arena, uint32_t, deal->places);

    for (uint32_t place = 0; place < deal->places; place++)
        zone_of[place] = deal->places;
    for (uint32_t server = 0; server < deal->servers; server++) {
        const uint64_t *tie = deal_tie(deal, (int32_t)server);
        int32_t zone = tie ? bitset_next(tie, deal->places, 0) : -1;

        if (zone < 0 ||
            (ties[zone] && memcmp(ties[zone], tie, bitset_words(deal->places) * sizeof *tie) == 0))
            continue;
        ties[zone] = tie;
        BITSET_EACH (place, tie, deal->places) {
            if (zone_of[place] != deal->places)
                return NULL;
            zone_of[place] = (uint32_t)zone;
        }
    }
    return zone_of;
}

/* Keeps each server in the zone that `layout` gives it, and deals each zone's places in turn. */
static int32_t *deal_in_turn(struct arena *arena, const struct deal *deal, const uint32_t *zone_of,
                             const int32_t *layout)
{
    int32_t *pattern = NEW_ARRAY(arena, int32_t, deal->servers);
    int32_t *first = deal_blank(arena, deal->places + 1);
    int32_t *turn = deal_blank(arena, deal->places + 1);
    int32_t *next = NEW_ARRAY(arena, int32_t, deal->places);

    for (uint32_t place = deal->places; place-- > 0;) {
        next[place] = first[zone_of[place]];
        first[zone_of[place]] = (int32_t)place;
    }
    for (uint32_t server = 0; server < deal->servers; server++) {
        uint32_t zone = zone_of[layout[server]];

        pattern[server] = turn[zone] >= 0 ? turn[zone] : first[zone];
        turn[zone] = next[pattern[server]];
    }
    return pattern;
}

static struct deal_score *judge_zones(struct arena *arena, const struct deal *deal,
                                      const uint32_t *zone_of, const int32_t *layout)
{
    struct deal_score *scores = NEW_ARRAY(arena, struct deal_score, deal->places + 1);
    const int32_t *clashes = deal_clashes(arena, deal, layout);
    int64_t *load = NEW_ARRAY(arena, int64_t, deal->places);

    for (uint32_t server = 0; server < deal->servers; server++) {
        struct deal_score *score = &scores[zone_of[layout[server]]];

        score->conflicts += clashes[server];
        score->squares += 2 * load[layout[server]]++ + 1;
    }
    return scores;
}

int32_t *deal_modulo_by_zone(struct arena *arena, const struct deal *deal, const int32_t *layout)
{
    const uint32_t *zone_of = find_zones(arena, deal);

    if (!zone_of)
        return NULL;

    int32_t *pattern = deal_in_turn(arena, deal, zone_of, layout);
    const struct deal_score *before = judge_zones(arena, deal, zone_of, layout);
    const struct deal_score *after = judge_zones(arena, deal, zone_of, pattern);
    bool mended = false;

    for (uint32_t server = 0; server < deal->servers; server++) {
        uint32_t zone = zone_of[layout[server]];

        if (after[zone].conflicts == 0 && deal_sounder(after[zone], before[zone]))
            mended = true;
        else
            pattern[server] = layout[server];
    }
    return mended ? relabel(arena, deal, pattern) : NULL;
}
