/* What the codec's tests share. All that these return lasts until the test ends. */
#pragma once

#include <criterion/criterion.h>

#include "crd/codec/codec.h"
#include "pkg/json/yaml.h"

static struct {
    struct arena arena;
    struct {
        LIST(cJSON *);
    } docs;
    struct {
        LIST(struct object *);
    } objects;
} kept;

/* A suite's .fini. */
static inline void release_kept(void)
{
    EACH (doc, kept.docs)
        cJSON_Delete(*doc);
    EACH (object, kept.objects)
        object_free(*object);
    arena_done(&kept.arena);
}

#define SAY(...) arena_format(&kept.arena, __VA_ARGS__)

static inline cJSON *keep(cJSON *doc)
{
    *PUSH(&kept.arena, kept.docs) = doc;
    return doc;
}

static inline const char *keep_text(char *text)
{
    CLEANUP(release) char *owned = text;

    return arena_strdup(&kept.arena, owned);
}

/* So that JSON stays readable here. */
static inline const char *quoted(const char *text)
{
    char *json = arena_strdup(&kept.arena, text);

    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

static inline cJSON *yaml(const char *text)
{
    CLEANUP(buffer_done) struct buffer error = {0};
    cJSON *docs = NULL;

    cr_assert_eq(yaml_parse_all(text, strlen(text), &docs, &error), 0, "%s in %s", error.data,
                 text);
    return keep(docs)->child;
}

static inline cJSON *yaml_file(const char *path)
{
    CLEANUP(buffer_done) struct buffer error = {0};
    cJSON *docs = NULL;

    cr_assert_eq(yaml_load_all(path, &docs, &error), 0, "%s", error.data);
    return keep(docs)->child;
}

static inline const cJSON *schema_in(const char *path)
{
    return json_get(json_get(yaml_file(path), "spec.versions")->child, "schema.openAPIV3Schema");
}

/* From a copy that is freed at once, so that ASan catches a struct that borrows from it. */
static inline void *decode_doc(enum kind kind, const cJSON *doc)
{
    CLEANUP(json_release) cJSON *copy = cJSON_Duplicate(doc, true);
    struct object *object = object_decode(kind, copy);

    cr_assert_not_null(object);
    *PUSH(&kept.arena, kept.objects) = object;
    return object;
}

static inline void *decode(enum kind kind, const char *text)
{
    return decode_doc(kind, yaml(text));
}

#define GAME "containers: [{name: game, image: 'game:1'}]"

/* The smallest set, with `members` added to its spec or replacing what is there. */
static inline cJSON *set_doc(const char *members)
{
    return yaml(SAY("{metadata: {name: g}, spec: {replicas: 1, "
                    "gameServerTemplate: {spec: {" GAME "}}, %s}}",
                    members));
}

static inline const struct set_spec *good_spec(const char *members)
{
    const struct set *set = decode_doc(KIND_SET, set_doc(members));

    cr_assert_null(set->spec.error, "%s", set->spec.error);
    return &set->spec;
}

static inline void expect_text(const char *actual, const char *expected)
{
    cr_expect(text_equal(actual, expected), "\n     got %s\nexpected %s", text_or(actual, "NULL"),
              text_or(expected, "NULL"));
}

static inline void expect_pairs(struct pairs pairs, const char *expected)
{
    expect_text(pairs_format(&kept.arena, &pairs), expected);
}

/* Takes `actual` over. */
static inline void expect_json(cJSON *actual, const char *expected_yaml)
{
    expect_text(keep_text(json_print(keep(actual))), keep_text(json_print(yaml(expected_yaml))));
}
