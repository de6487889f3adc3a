/* Times the layout planner, and counts the restarts that its plans cost. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "controller/core/solver/deal_cases.h"

enum {
    SERVERS = 10000,
    PLACES = 1000,
    RUNS = 5,
    LIMIT_MS = 100,
    GAP_CASES = 2000
};

enum start {
    DEALT,
    ONE_MORE,
    SCATTERED,
    PILED,
    BLOCKS,
    HOMELESS
};

static const struct scenario {
    const char *name;
    enum start start;
    enum ties ties;
    bool replan; /* times planning the result again */
} scenarios[] = {
    {"balanced", DEALT, TIES_NONE, false},
    {"one node more", ONE_MORE, TIES_NONE, false},
    {"random start", SCATTERED, TIES_NONE, false},
    {"all on one node", PILED, TIES_NONE, false},
    {"filled node by node", BLOCKS, TIES_NONE, false},
    {"all homeless", HOMELESS, TIES_NONE, false},
    {"zones, balanced", SCATTERED, TIES_ZONES, true},
    {"zones, one node more", ONE_MORE, TIES_ZONES, false},
    {"zones, random start", SCATTERED, TIES_ZONES, false},
    {"mixed ties, random start", SCATTERED, TIES_MIXED, false},
};

/* Processor time, which other work on the machine disturbs less than it does the clock. */
static double spent_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static const int32_t *in_blocks(struct arena *arena)
{
    int32_t *layout = NEW_ARRAY(arena, int32_t, SERVERS);

    for (int32_t server = 0; server < SERVERS; server++)
        layout[server] = server / (SERVERS / PLACES);
    return layout;
}

static const int32_t *start_layout(struct arena *arena, struct random *random, enum start start)
{
    switch (start) {
    case DEALT:
        return case_in_turn(arena, SERVERS, PLACES);
    case ONE_MORE:
        return case_in_turn(arena, SERVERS, PLACES - 1);
    case SCATTERED:
        return case_scattered(arena, random, SERVERS, PLACES);
    case PILED:
        return case_in_turn(arena, SERVERS, 1);
    case BLOCKS:
        return in_blocks(arena);
    default:
        return deal_blank(arena, SERVERS);
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Prints and returns the median time. */
static double time_scenario(const struct scenario *scenario, uint32_t consecutive, bool minimal)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct random random = {1};
    struct deal deal = {.servers = SERVERS,
                        .places = PLACES,
                        .consecutive = consecutive,
                        .minimal = minimal,
                        .now = start_layout(&arena, &random, scenario->start)};
    double times[RUNS];
    uint32_t moves = 0;

    deal.allowed = case_ties(&arena, &random, &deal, scenario->ties, deal.now);
    if (scenario->replan)
        deal.now = deal.hint = deal_layout(&arena, &deal).place;
    for (int run = 0; run < RUNS; run++) {
        double start = spent_ms();

        moves = deal_layout(&arena, &deal).moves;
        times[run] = spent_ms() - start;
    }
    qsort(times, RUNS, sizeof *times, compare_times);
    printf(" %8.2f ms %6u", times[RUNS / 2], moves);
    return times[RUNS / 2];
}

static double print_times(uint32_t consecutive)
{
    double slowest = 0;

    printf("%d servers on %d nodes, consecutive %u (median of %d)\n", SERVERS, PLACES, consecutive,
           RUNS);
    printf("  %-26s %11s %6s %12s %5s\n", "", "Modulo", "moves", "MinimalMoves", "moves");
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        printf("  %-26s", scenarios[i].name);

        double modulo = time_scenario(&scenarios[i], consecutive, false);
        double minimal = time_scenario(&scenarios[i], consecutive, true);

        slowest = MAX(slowest, MAX(modulo, minimal));
        printf("\n");
    }
    printf("\n");
    return slowest;
}

static void print_gap(const char *name, enum ties ties, bool search_alone)
{
    int64_t unsound = 0, dearer = 0, extra = 0, worst = 0, needed = 0;

    for (uint64_t seed = 0; seed < GAP_CASES; seed++) {
        CLEANUP(arena_done) struct arena arena = {0};
        struct deal deal = case_small(&arena, seed, ties);
        struct deal_score best = case_optimum(&arena, &deal);
        struct deal_score found =
            case_score(&deal, search_alone ? deal_search(&arena, &deal, deal.now)
                                           : deal_layout(&arena, &deal).place);

        if (deal_sounder(best, found)) {
            unsound++;
            continue;
        }
        dearer += found.moves > best.moves;
        extra += found.moves - best.moves;
        worst = MAX(worst, found.moves - best.moves);
        needed += best.moves;
    }
    printf("  %-12s %-14s %10lld %10lld %10.1f%% %10lld\n", name,
           search_alone ? "local search" : "whole planner", (long long)unsound, (long long)dearer,
           100.0 * (double)extra / (double)needed, (long long)worst);
}

static void print_gaps(void)
{
    static const char *const names[] = {"no ties", "zones", "single nodes", "mixed ties"};

    printf("MinimalMoves against exhaustive search, %d small cases a row\n", GAP_CASES);
    printf("(pools of more than 24 servers have the local search and the modulo fallbacks only)\n");
    printf("  %-27s %10s %10s %11s %10s\n", "", "less sound", "more moves", "extra moves",
           "worst gap");
    for (enum ties ties = TIES_NONE; ties < TIES_KINDS; ties++) {
        print_gap(names[ties], ties, false);
        print_gap(names[ties], ties, true);
    }
}

static void print_restarts(uint32_t servers)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct deal deal = {.servers = servers,
                        .places = 41,
                        .consecutive = 2,
                        .now = case_in_turn(&arena, servers, 40)};
    uint32_t modulo = deal_layout(&arena, &deal).moves;

    deal.minimal = true;
    /* The new node must get its share. */
    printf("  %8u %8u %13u %12u\n", servers, modulo, deal_layout(&arena, &deal).moves,
           servers / deal.places);
}

int main(void)
{
    double usual = print_times(2);
    double widest = print_times(256);

    print_gaps();
    printf("\nRestarts when 40 nodes become 41\n");
    printf("  %8s %8s %13s %12s\n", "servers", "Modulo", "MinimalMoves", "lower bound");
    print_restarts(300);
    print_restarts(1000);
    print_restarts(10000);
    printf("\nSlowest plan: %.1f ms (limit %d ms)\n", MAX(usual, widest), LIMIT_MS);
    return MAX(usual, widest) < LIMIT_MS ? EXIT_SUCCESS : EXIT_FAILURE;
}
