#include "pkg/base/arena.h"

#include <malloc.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = 8,
    FIRST_CHUNK = 232,
    SMALL_CHUNK = 88,
    SMALL_ARENA = 2048,
    LARGE_CHUNK = 64 * 1024
};

struct arena_chunk {
    struct arena_chunk *previous;
    uint32_t left;       /* bytes of `data` not yet handed out; they go from the end */
    uint32_t total : 31; /* bytes in this chunk and those before it, up to LARGE_CHUNK */
    bool stored : 1;     /* it is an arena_store's */
    char data[];
};

void arena_done(struct arena *arena)
{
    /* The arena may itself live in one of its chunks. */
    struct arena_chunk *chunk = arena->chunk;

    arena->chunk = NULL;
    while (chunk) {
        struct arena_chunk *previous = chunk->previous;

        if (chunk->stored)
            ASAN_POISON_MEMORY_REGION(chunk->data, malloc_usable_size(chunk) - sizeof *chunk);
        else
            free(chunk);
        chunk = previous;
    }
}

static struct arena_chunk *chunk_new(struct arena_chunk *previous, size_t size)
{
    if (size > UINT32_MAX / 2)
        abort();
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);

    struct arena_chunk *chunk = xrealloc(NULL, sizeof *chunk + size);

    chunk->previous = previous;
    chunk->left = (uint32_t)size;
    chunk->total = (uint32_t)MIN(size + (previous ? previous->total : 0), (size_t)LARGE_CHUNK);
    chunk->stored = false;
    ASAN_POISON_MEMORY_REGION(chunk->data, size);
    return chunk;
}

void arena_reserve(struct arena *arena, size_t size)
{
    if (!arena->chunk || arena->chunk->left < size)
        arena->chunk = chunk_new(arena->chunk, size);
}

struct arena_store arena_store_make(size_t size)
{
    struct arena_chunk *chunk = chunk_new(NULL, size);

    chunk->stored = true;
    return (struct arena_store){chunk, chunk->left};
}

void arena_store_done(struct arena_store *store)
{
    free(store->chunk);
    *store = (struct arena_store){0};
}

void arena_store_shrink(const struct arena_store *store)
{
    size_t page = (size_t)getpagesize(), before = -(uintptr_t)store->chunk->data % page;

    if (store->size > before)
        madvise(store->chunk->data + before, (store->size - before) / page * page, MADV_DONTNEED);
}

struct arena arena_in_store(const struct arena_store *store)
{
    store->chunk->previous = NULL;
    store->chunk->left = store->size;
    return (struct arena){store->chunk};
}

static void *take(struct arena *arena, size_t size, size_t alignment)
{
    struct arena_chunk *chunk = arena->chunk;

    if (!chunk || chunk->left < size) {
        size_t usual = !chunk                       ? FIRST_CHUNK
                       : chunk->total < SMALL_ARENA ? SMALL_CHUNK
                                                    : chunk->total;

        /* A large request gets a chunk of its own, so that the present one is not abandoned. */
        if (chunk && size > usual / 2) {
            chunk->total = (uint32_t)MIN(chunk->total + size, (size_t)LARGE_CHUNK);
            chunk = chunk->previous = chunk_new(chunk->previous, size);
        } else {
            chunk = arena->chunk = chunk_new(chunk, MAX(usual, size));
        }
    }
    chunk->left = (uint32_t)((chunk->left - size) & ~(alignment - 1));
    ASAN_UNPOISON_MEMORY_REGION(chunk->data + chunk->left, size);
    return chunk->data + chunk->left;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes))
        abort();
    return memset(take(arena, bytes, ALIGNMENT), 0, bytes);
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *copy = take(arena, size, ALIGNMENT);

    return size ? memcpy(copy, data, size) : copy;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1, 1);

    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return text ? arena_strndup(arena, text, strlen(text)) : NULL;
}

char *arena_vformat(struct arena *arena, const char *format, va_list args)
{
    char small[2048];
    va_list again;

    va_copy(again, args);
    int printed = vsnprintf(small, sizeof small, format, args);
    size_t length = printed < 0 ? 0 : (size_t)printed;
    char *text = take(arena, length + 1, 1);

    if (length < sizeof small)
        memcpy(text, small, length);
    else
        vsnprintf(text, length + 1, format, again);
    text[length] = '\0';
    va_end(again);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = arena_vformat(arena, format, args);
    va_end(args);
    return text;
}

void *arena_grow(struct arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count < *capacity) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    *capacity = count ? count * 2 : 1;

    void *larger = arena_alloc(arena, *capacity, size);

    return count ? memcpy(larger, items, count * size) : larger;
}
