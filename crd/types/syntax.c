#include "crd/types/syntax.h"

#include <ctype.h>

#include "pkg/base/text.h"

#define LOWER "abcdefghijklmnopqrstuvwxyz0123456789"
#define ALNUM LOWER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Whether the first `length` bytes are all `allowed`, with a letter or digit at each end. */
static bool is_word(const char *text, size_t length, size_t limit, const char *allowed)
{
    return length && length <= limit && strspn(text, allowed) >= length &&
           isalnum((unsigned char)text[0]) && isalnum((unsigned char)text[length - 1]);
}

bool syntax_is_dns_label(const char *text)
{
    return is_word(text, strlen(text), 63, LOWER "-");
}

bool syntax_may_be_node_name(const char *text)
{
    return *text && strlen(text) <= 253 && !text[strspn(text, LOWER "-.")];
}

bool syntax_is_label_value(const char *text)
{
    return !*text || is_word(text, strlen(text), 63, ALNUM "-_.");
}

bool syntax_is_key(const char *text)
{
    const char *slash = strchr(text, '/'), *name = slash ? slash + 1 : text;

    return *name && syntax_is_label_value(name) &&
           (!slash || is_word(text, (size_t)(slash - text), 253, LOWER "-."));
}

bool syntax_is_env_name(const char *text)
{
    return (isalpha((unsigned char)*text) || *text == '_') && !text[strspn(text, ALNUM "-_.")];
}

bool syntax_is_header_name(const char *text)
{
    return *text && !text[strspn(text, ALNUM "!#$%&'*+-.^_`|~")];
}

bool syntax_has_control(const char *text)
{
    while (*text) {
        uint32_t code;

        text += text_decode_utf8(text, &code);
        if (text_is_control(code))
            return true;
    }
    return false;
}
