#include "crd/types/object.h"

#include "pkg/base/buffer.h"

void *object_new(enum kind kind, size_t size, const char *namespace, const char *name)
{
    return object_new_with_room(kind, size, 96, namespace, name);
}

void *object_new_with_room(enum kind kind, size_t size, size_t room, const char *namespace,
                           const char *name)
{
    struct arena arena = {0};
    size_t prefix = namespace ? strlen(namespace) : 0, length = strlen(name);

    arena_reserve(&arena, size + prefix + length + room);

    struct object *object = arena_alloc(&arena, 1, size);
    char *key = arena_alloc(&arena, prefix + length + 2, 1);

    memcpy(key, text_or(namespace, ""), prefix + 1);
    key[prefix] = '/';
    memcpy(key + prefix + 1, name, length + 1);
    *object = (struct object){
        .arena = arena, .key = key, .name = key + prefix + 1, .id = NO_ID, .kind = (uint8_t)kind};
    return object;
}

const char *pairs_get(const struct pairs *pairs, const char *key)
{
    EACH (pair, *pairs)
        if (text_equal(pair->key, key))
            return pair->value;
    return NULL;
}

void pairs_set(struct arena *arena, struct pairs *pairs, const char *key, const char *value)
{
    OWN(arena, *pairs);
    EACH (pair, *pairs) {
        if (text_equal(pair->key, key)) {
            pair->value = value;
            return;
        }
    }
    *PUSH(arena, *pairs) = (struct pair){key, value};
}

bool pairs_equal(const struct pairs *a, const struct pairs *b)
{
    EACH (pair, *a)
        if (!text_equal(pair->value, pairs_get(b, pair->key)))
            return false;
    return a->count == b->count;
}

struct pairs pairs_copy(struct arena *arena, const struct pairs *pairs)
{
    struct pairs copy = BORROW(*pairs);

    OWN(arena, copy);
    EACH (pair, copy)
        *pair = (struct pair){arena_strdup(arena, pair->key), arena_strdup(arena, pair->value)};
    return copy;
}

uint64_t pairs_hash(uint64_t hash, const struct pairs *pairs)
{
    EACH (pair, *pairs)
        hash = hash_text(hash_text(hash, pair->key), pair->value);
    return hash_text(hash, NULL);
}

struct strings strings_copy(struct arena *arena, const struct strings *strings)
{
    struct strings copy = BORROW(*strings);

    OWN(arena, copy);
    EACH (text, copy)
        *text = arena_strdup(arena, *text);
    return copy;
}

const char *pairs_format(struct arena *arena, const struct pairs *pairs)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    EACH (pair, *pairs) {
        buffer_separate(&text, ",");
        buffer_printf(&text, "%s=%s", pair->key, text_or(pair->value, ""));
    }
    return buffer_keep(&text, arena);
}

struct pairs pairs_parse(struct arena *arena, const char *text)
{
    struct pairs pairs = {0};

    while (text && *text) {
        size_t length = strcspn(text, ",");
        char *key = arena_strndup(arena, text, length);
        char *equals = strchr(key, '=');

        if (equals) {
            *equals = '\0';
            *PUSH(arena, pairs) = (struct pair){key, equals + 1};
        }
        text += length + (text[length] == ',');
    }
    return pairs;
}

bool condition_equal(const struct condition *a, const struct condition *b)
{
    return a->status == b->status && a->since_ms == b->since_ms &&
           text_equal(a->reason, b->reason) &&
           text_equal(text_or(a->message, ""), text_or(b->message, ""));
}

struct pairs pairs_from_lines(struct arena *arena, const char *text)
{
    struct pairs pairs = {0};
    char *rest = arena_strdup(arena, text);

    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *key = strsep(&line, "=");

        if (line)
            pairs_set(arena, &pairs, key, line);
    }
    return pairs;
}
