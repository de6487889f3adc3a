#include "cli/edit.h"
#include "cli/ids.h"
#include "cli/outlook.h"
#include "crd/codec/codec.h"
#include "pkg/base/instant.h"

enum {
    MAX_SOURCES = 20 /* the CRD's limit for one entry */
};

/* Returns why `from` cannot be added. Sets `*listed` if this very merge is there already. */
static const char *check_entries(struct edit *edit, const struct ranges *from, int32_t into,
                                 bool *listed)
{
    const cJSON *entries = json_get(edit->doc, "spec.merges"), *entry;

    cJSON_ArrayForEach (entry, entries) {
        struct ranges theirs = {0};
        long long their_target = json_int(entry, "into", NO_ID);

        ids_from_json(edit->arena, json_member(entry, "from"), &theirs);

        struct ranges rest = ranges_without(edit->arena, from, &theirs);

        *listed = their_target == into && ranges_equal(from, &theirs);
        if (*listed)
            return NULL;
        if (!ranges_equal(&rest, from))
            return arena_format(edit->arena, "spec.merges already merges %s into %lld",
                                ranges_format(edit->arena, &theirs), their_target);
    }
    return NULL;
}

const char *merge_check_words(struct arena *arena, const struct args *args,
                              const struct strings *from, const char *into)
{
    const char *set = set_operand(args);

    return text_or(ids_check(arena, set, from), ids_check_one(arena, set, into));
}

static const char *read_sides(struct edit *edit, const struct strings *from_words,
                              const char *into_word, struct ranges *from, int32_t *into)
{
    struct arena *arena = edit->arena;
    struct ranges existing = ids_existing(arena, edit->view), target = {0};
    const char *problem = ids_select(arena, edit->view->set, from_words, &existing, from);

    if (!problem)
        problem = ids_select(arena, edit->view->set,
                             &(struct strings){.at = &into_word, .count = 1}, &existing, &target);
    if (problem)
        return problem;
    *into = target.at->first;
    if (ranges_contain(from, *into))
        return arena_format(arena, "server %d cannot be merged into itself", *into);
    if (ranges_size(from) > MAX_SOURCES)
        return arena_format(arena, "one merge takes at most %d sources", MAX_SOURCES);
    return NULL;
}

const char *merge_add(struct edit *edit, const struct strings *from_words, const char *into_word,
                      const char *not_before, const char *when)
{
    struct ranges from = {0};
    int32_t into = NO_ID;
    bool listed = false;
    const char *problem = read_sides(edit, from_words, into_word, &from, &into);

    if (!problem)
        problem = check_entries(edit, &from, into, &listed);
    if (problem)
        return problem;

    const char *what =
        arena_format(edit->arena, "%s into %d", ranges_format(edit->arena, &from), into);
    long long replicas = json_int(edit->doc, "spec.replicas", 0) - ranges_size(&from);

    if (listed && (not_before || when))
        return arena_format(
            edit->arena, "the merge of %s is listed already; to change its time, edit spec.merges",
            what);
    if (listed) {
        edit->said =
            arena_format(edit->arena, "unchanged: the merge of %s is listed already", what);
        return NULL;
    }
    if (replicas < 1)
        return "that would lower replicas to zero, which closes every server";

    cJSON *entry = json_append_object(json_array_at(edit->doc, "spec.merges"));

    json_set(entry, "from", ids_encode(&from, IDS_NUMBERS));
    json_set_int(entry, "into", into);
    json_set_string(entry, "notBefore", not_before);
    json_set_string(entry, "when", when);
    json_set_int(json_object_at(edit->doc, "spec"), "replicas", replicas);
    edit->said = arena_format(edit->arena, "will merge %s; replicas is %lld", what, replicas);
    return NULL;
}

static void note_start(struct edit *edit, int64_t not_before_ms, bool now)
{
    const struct view *view = edit->view;
    struct window_state state =
        calendar_at(&view->set->spec.calendar, MAX(view->now_ms, not_before_ms));
    int64_t start_ms = MAX(now ? 0 : state.next_ms, not_before_ms);

    if (start_ms == NEVER)
        edit_note(
            edit,
            "it waits for a window, and none is ahead; 'kubectl gss maintenance open' opens one");
    else if (start_ms > view->now_ms)
        edit_note(edit, "it starts on %s",
                  words_moment(edit->arena, start_ms, state.next_offset, view->now_ms));
    else
        edit_note(edit, state.blackout ? "it starts when the blackout ends" : "it starts at once");
    if (!view->set->spec.merge_job)
        edit_note(edit, "the set has no mergeJob, so the ids are retired and no data is merged");
}

/* While a scale-down is pending, replicas no longer counts its servers. Lowering it for one of
 * those, or keeping one as the target, would close another in its place. */
static const char *check_outcome(struct edit *edit)
{
    struct trial before = outlook_try(edit->arena, edit->view, edit->view->doc);
    struct trial after = outlook_try(edit->arena, edit->view, edit->doc);
    struct ranges others = ranges_without(edit->arena, &after.closes, &before.closes);

    if (after.halted)
        return arena_format(edit->arena, "the set would be halted: %s", after.halted);
    if (others.count)
        return arena_format(edit->arena,
                            "that would close %s, since a server of this merge is being scaled "
                            "away; raise replicas first",
                            ids_brief(edit->arena, &others));
    return NULL;
}

const char *change_merge(struct edit *edit)
{
    const struct args *args = edit->args;
    struct strings from = args_all(edit->arena, args, "from");
    const char *not_before = args_text(args, "not-before");
    bool now = args_switch(args, "now", false);
    int64_t not_before_ms = 0;

    if (not_before)
        instant_parse(not_before, &not_before_ms);

    const char *problem =
        merge_add(edit, &from, args_text(args, "into"), not_before, now ? "Now" : NULL);

    if (problem || cJSON_Compare(edit->doc, edit->view->doc, true))
        return problem;
    problem = check_outcome(edit);
    if (problem)
        return problem;
    note_start(edit, not_before_ms, now);
    return NULL;
}

static const char *check(struct arena *arena, const struct args *args)
{
    struct strings from = args_all(arena, args, "from");
    const char *into = args_text(args, "into");

    if (!from.count || !into)
        return "a merge needs --from and --into";
    return merge_check_words(arena, args, &from, into);
}

static int run(struct cli *cli)
{
    return edit_run(
        cli, EVERY_KIND & ~(KIND_BIT(KIND_POD) | KIND_BIT(KIND_SERVICE) | KIND_BIT(KIND_INGRESS)),
        change_merge, REDO);
}

static const struct flag flags[] = {
    {"from", 0, "IDS", "The servers that are merged away", .noun = NOUN_ID},
    {"into", 0, "ID", "The server that survives", .noun = NOUN_ID},
    {"not-before", 0, INSTANT, .help = "The earliest start, as an RFC 3339 time"},
    {"now", .help = "Do not wait for a window"},
    EDIT_FLAGS,
    {0},
};

const struct command merge_command = {
    .name = "merge",
    ONE_SET,
    .summary = "Merge servers into another, in the next window",
    .details = "It adds an entry to spec.merges and lowers replicas by its sources, in one edit.\n"
               "Once the merge has run, those ids never open again.\n",
    .examples = "  # See what it would restart, then schedule it\n"
                "  kubectl gss plan g --merge 2,5:1\n"
                "  kubectl gss merge g --from 2,5 --into 1\n",
    .flags = flags,
    .check = check,
    .run = run,
};
