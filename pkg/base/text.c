#include "pkg/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define FNV_PRIME UINT64_C(0x100000001b3)

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text), wanted = strlen(suffix);

    return length >= wanted && strcmp(text + length - wanted, suffix) == 0;
}

bool strings_contain(const struct strings *list, const char *text)
{
    EACH (item, *list)
        if (text_equal(*item, text))
            return true;
    return false;
}

static bool item_equal(const char *const *a, const char *const *b)
{
    return text_equal(*a, *b);
}

bool strings_equal(const struct strings *a, const struct strings *b)
{
    return LISTS_EQUAL(*a, *b, item_equal);
}

size_t text_index(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; name && i < count; i++)
        if (text_equal(names[i], name))
            return i;
    return 0;
}

int text_natural_compare(const char *a, const char *b)
{
    const char *x = a, *y = b;

    while (*x && *y) {
        if (!isdigit((unsigned char)*x) || !isdigit((unsigned char)*y)) {
            if (*x != *y)
                break;
            x++, y++;
            continue;
        }
        x += strspn(x, "0");
        y += strspn(y, "0");

        size_t x_digits = strspn(x, DIGITS), y_digits = strspn(y, DIGITS);

        if (x_digits != y_digits)
            return x_digits < y_digits ? -1 : 1;

        int order = memcmp(x, y, x_digits);

        if (order)
            return order;
        x += x_digits, y += y_digits;
    }
    /* n01 and n1 are the same number, but not the same name. */
    return *x != *y ? (unsigned char)*x - (unsigned char)*y : strcmp(a, b);
}

int text_to_int(const char *text, int64_t min, int64_t max, int64_t *ret)
{
    const char *digits = text + (*text == '-' || *text == '+');

    if (!*digits || digits[strspn(digits, DIGITS)])
        return -EINVAL;
    errno = 0;

    long long value = strtoll(text, NULL, 10);

    if (errno || value < min || value > max)
        return -ERANGE;
    *ret = value;
    return 0;
}

size_t text_decode_utf8(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;

    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    *code = TEXT_REPLACEMENT;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return 1;

    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t value = bytes[0] & (0x7Fu >> length);

    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 1;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 1;
    *code = value;
    return length;
}

bool text_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

bool text_is_bidi(uint32_t code)
{
    return code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

char *text_printable(struct arena *arena, const char *text, size_t limit)
{
    char *copy = arena_alloc(arena, strnlen(text, limit) + 1, 1);

    for (size_t used = 0; *text;) {
        uint32_t code;
        size_t length = text_decode_utf8(text, &code);
        bool keep = !text_is_control(code) && code != TEXT_REPLACEMENT;
        size_t size = keep ? length : 1;

        if (used + size > limit)
            break;
        memcpy(copy + used, keep ? text : "?", size);
        used += size;
        text += length;
    }
    return copy;
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    if (!text)
        return (hash ^ 0xFF) * FNV_PRIME;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * FNV_PRIME;
    return hash * FNV_PRIME;
}

uint64_t hash_number(uint64_t hash, int64_t number)
{
    for (int shift = 0; shift < 64; shift += 8)
        hash = (hash ^ (((uint64_t)number >> shift) & 0xFF)) * FNV_PRIME;
    return hash;
}
