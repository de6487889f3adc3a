#include "controller/core/revision.h"

#include <stdlib.h>

#include "controller/core/roster.h"

void revision_check_spec(struct pass *pass)
{
    const struct set *set = pass->set;

    if (set->spec.error) {
        pass_halt(pass, "InvalidSpec", excerpt(pass, set->spec.error));
        return;
    }
    pass->checked = pass->previewing || text_equal(set->checked, set->spec.digest);
    if (pass->checked)
        return;

    const struct refusal *refusal = pass_refusal(pass, KIND_SET, set->meta.name, DO_CHECK_SPEC);

    if (refusal)
        pass_halt(pass, "InvalidSpec", excerpt(pass, refusal->message));
    pass->preparing = "checking the spec with the API server";
    pass_act(pass, &(struct action){.verb = DO_CHECK_SPEC,
                                    .target = &set->meta,
                                    .id = NO_ID,
                                    .why = "the spec has changed"});
}

static int compare_revisions(const void *a, const void *b)
{
    const struct revision *x = *(const struct revision *const *)a;
    const struct revision *y = *(const struct revision *const *)b;

    if (x->number != y->number)
        return x->number < y->number ? -1 : 1;
    return strcmp(x->meta.name, y->meta.name);
}

static const struct revision *latest(const struct pass *pass)
{
    return pass->revisions.count ? pass->revisions.at[pass->revisions.count - 1] : NULL;
}

void revision_gather(struct pass *pass)
{
    for (const struct object *object = pass->index->members[KIND_REVISION]; object;
         object = object->next) {
        const struct revision *revision = (const struct revision *)object;

        if (pass_owns(pass, object) && revision->template.hash &&
            revision->template.containers.count)
            *PUSH(pass->arena, pass->revisions) = revision;
    }
    if (!pass->revisions.count)
        return;
    qsort(pass->revisions.at, pass->revisions.count, sizeof(void *), compare_revisions);
    pass->current = &latest(pass)->template;
}

static const struct revision *find(const struct pass *pass, const char *hash)
{
    for (uint32_t i = pass->revisions.count; i-- > 0;)
        if (text_equal(pass->revisions.at[i]->template.hash, hash))
            return pass->revisions.at[i];
    return NULL;
}

const struct template *revision_find(const struct pass *pass, const char *hash)
{
    if (pass->current && text_equal(pass->current->hash, hash))
        return pass->current;

    const struct revision *revision = find(pass, hash);

    return revision ? &revision->template : NULL;
}

bool revision_is_rollback(const struct pass *pass, const char *hash)
{
    const struct revision *from = find(pass, hash), *to = find(pass, pass->current->hash);

    return from && to && to->meta.created_ms < from->meta.created_ms;
}

static void record(struct pass *pass, int64_t number)
{
    const char *name = SAY(pass, "%s-%s", pass->index->name, pass->spec->template.hash);
    const struct refusal *refusal = pass_refusal(pass, KIND_REVISION, name, DO_CREATE_REVISION);
    const struct object *namesake = pass_get(pass, KIND_REVISION, name);

    pass->preparing = "recording the template";
    if (namesake && namesake->owned_by_a_set && !pass_owns(pass, namesake)) {
        pass->preparing = SAY(pass, "waiting for revision %s of an earlier set to go", name);
        pass->stuck = true;
        pass_watch(pass);
        return;
    }
    if (refusal)
        pass_halt(
            pass, "Refused",
            SAY(pass, "revision %s cannot be recorded: %s", name, excerpt(pass, refusal->message)));
    pass_act(pass, &(struct action){.verb = DO_CREATE_REVISION,
                                    .kind = KIND_REVISION,
                                    .name = name,
                                    .id = NO_ID,
                                    .why = "the template is new",
                                    .template = &pass->spec->template,
                                    .number = number});
}

void revision_accept(struct pass *pass)
{
    const struct revision *revision = find(pass, pass->spec->template.hash), *last = latest(pass);
    int64_t number = last ? last->number + 1 : 1;

    if (pass->previewing) {
        pass->current = &pass->spec->template;
        return;
    }
    if (!revision) {
        record(pass, number);
        return;
    }
    /* One that we are pruning must go, and be recorded again. */
    for (const struct write *write = pass->index->writes; write; write = write->next)
        if (write->kind == KIND_REVISION && write->verb == DO_DELETE && write->unconfirmed &&
            text_equal(write->name, revision->meta.name))
            pass->preparing = "recording the template";
    pass->current = &revision->template;
    if (revision != last)
        pass_act(pass, &(struct action){.verb = DO_RENUMBER_REVISION,
                                        .target = &revision->meta,
                                        .id = NO_ID,
                                        .why = "the template has gone back to it",
                                        .number = number});
}

static bool record_uses(const struct server_record *record, const char *hash)
{
    return record &&
           (text_equal(record->revision, hash) || text_equal(record->intent.revision, hash));
}

static bool is_used(const struct pass *pass, const char *hash)
{
    EACH (server, pass->servers)
        if (record_uses(&server->record, hash) || record_uses(server_recorded(server), hash) ||
            (server->pod && text_equal(server->pod->server->revision, hash)))
            return true;
    return text_equal(pass->current->hash, hash);
}

void revision_prune(struct pass *pass)
{
    uint32_t spare = 0;

    if (!pass->acting || pass->revisions.count <= pass->spec->revision_limit + 1)
        return;
    for (uint32_t i = pass->revisions.count; i-- > 0;) {
        const struct revision *revision = pass->revisions.at[i];

        if (!is_used(pass, revision->template.hash) && ++spare > pass->spec->revision_limit)
            pass_act(pass, &(struct action){.verb = DO_DELETE,
                                            .urgency = BACKGROUND,
                                            .target = &revision->meta,
                                            .id = NO_ID,
                                            .why = "it is past revisionHistoryLimit"});
    }
}
