/* The "namespace/name" keys of the cache's tables, built without allocating. */
#pragma once

#include <string.h>

struct key {
    char text[384]; /* a namespace has at most 63 characters, and a name 253 */
    unsigned length;
};

/* Names that are too long to exist give the empty key, which nothing has. */
static inline void key_init(struct key *key, const char *namespace, size_t namespace_length,
                            const char *name)
{
    size_t length = strlen(name);

    key->length = 0;
    key->text[0] = '\0';
    if (namespace_length + length + 2 > sizeof key->text)
        return;
    if (namespace)
        memcpy(key->text, namespace, namespace_length);
    key->text[namespace_length] = '/';
    memcpy(key->text + namespace_length + 1, name, length + 1);
    key->length = (unsigned)(namespace_length + 1 + length);
}

static inline void key_of(struct key *key, const char *namespace, const char *name)
{
    key_init(key, namespace, namespace ? strlen(namespace) : 0, name);
}
