/* One pass parses and evaluates. Branches that are not taken are evaluated too, with their output
 * dropped, so that a mistake shows before the day its branch is needed. */
#include "pkg/base/go_template.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "pkg/base/buffer.h"
#include "pkg/base/text.h"

#define SPACES " \t\r\n"

enum {
    DEPTH_LIMIT = 32,
    SHOWN = 40 /* bytes of the user's text in a message */
};

struct parser {
    struct arena *arena;
    const char *at;
    const char *result;
    const char *error; /* the first; after it there is nothing left to read */
    int depth;
    struct buffer output;
};

struct value {
    const char *text;
    bool is_string;
    bool truth;
};

enum order {
    LESS = 1,
    SAME = 2,
    MORE = 4
};

static const struct function {
    const char *name;
    enum {
        EQUALITY,
        ORDERING,
        AND,
        OR,
        NOT
    } kind;
    int true_when; /* the orders that satisfy a comparison */
    uint32_t min_arguments, max_arguments;
} functions[] = {
    {"eq", EQUALITY, SAME, 2, UINT32_MAX},
    {"ne", EQUALITY, LESS | MORE, 2, 2},
    {"lt", ORDERING, LESS, 2, 2},
    {"le", ORDERING, LESS | SAME, 2, 2},
    {"gt", ORDERING, MORE, 2, 2},
    {"ge", ORDERING, MORE | SAME, 2, 2},
    {"and", AND, 0, 1, UINT32_MAX},
    {"or", OR, 0, 1, UINT32_MAX},
    {"not", NOT, 0, 1, 1},
};

struct values {
    LIST(struct value);
};

static struct value string_value(const char *text)
{
    return (struct value){text, true, *text};
}

static struct value bool_value(bool truth)
{
    return (struct value){truth ? "true" : "false", false, truth};
}

static bool to_number(const char *text, double *ret)
{
    char *end;

    *ret = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "0123456789+-.eE")] && isfinite(*ret);
}

static enum order compare(const struct function *function, struct value a, struct value b)
{
    bool exact = function->kind == EQUALITY && a.is_string && b.is_string;
    double x, y;

    if (exact || !to_number(a.text, &x) || !to_number(b.text, &y)) {
        int order = strcmp(a.text, b.text);

        x = order;
        y = 0;
    }
    return x < y ? LESS : x > y ? MORE : SAME;
}

static struct value apply(const struct function *function, const struct values *arguments)
{
    const struct value *first = arguments->at, *last = first + arguments->count - 1;

    if (function->kind == NOT)
        return bool_value(!first->truth);

    /* As in Go, these give the argument that decided. */
    if (function->kind == AND || function->kind == OR) {
        while (first < last && first->truth == (function->kind == AND))
            first++;
        return *first;
    }
    for (; last > first; last--)
        if (function->true_when & compare(function, *first, *last))
            return bool_value(true);
    return bool_value(false);
}

static struct value fail(struct parser *parser, const char *error)
{
    parser->error = text_or(parser->error, error);
    parser->at = "";
    return string_value("");
}

static struct value fail_here(struct parser *parser)
{
    if (!*parser->at)
        return fail(parser, "{{ has no closing }}");

    size_t length = 1 + strcspn(parser->at + 1, SPACES "()}");
    const char *word = text_printable(parser->arena, parser->at, MIN(length, (size_t)SHOWN));

    return fail(parser, arena_format(parser->arena, "\"%s\" is not supported here", word));
}

static bool descend(struct parser *parser)
{
    if (++parser->depth > DEPTH_LIMIT)
        fail(parser, arena_format(parser->arena, "nested more than %d deep", DEPTH_LIMIT));
    return !parser->error;
}

static bool is_space(char c)
{
    return c && strchr(SPACES, c);
}

static const char *after_spaces(const char *text)
{
    return text + strspn(text, SPACES);
}

static bool accept_word(struct parser *parser, const char *word)
{
    const char *at = after_spaces(parser->at);
    size_t length = strlen(word);

    if (!text_starts(at, word) || !strchr(SPACES "()}", at[length]))
        return false;
    parser->at = at + length;
    return true;
}

static bool at_trimming_close(const struct parser *parser)
{
    return is_space(*parser->at) && text_starts(after_spaces(parser->at), "-}}");
}

static bool at_end_of_arguments(const struct parser *parser)
{
    return strchr(")}", *after_spaces(parser->at)) || at_trimming_close(parser);
}

static void close_action(struct parser *parser)
{
    bool trim = at_trimming_close(parser);

    parser->at = after_spaces(parser->at);
    if (trim)
        parser->at = after_spaces(parser->at + strlen("-}}"));
    else if (text_starts(parser->at, "}}"))
        parser->at += strlen("}}");
    else
        fail_here(parser);
}

static struct value read_string(struct parser *parser)
{
    static const char escapes[] = "\"\\nrt", meanings[] = "\"\\\n\r\t";
    CLEANUP(buffer_done) struct buffer text = {0};
    char quote = *parser->at++;

    for (; *parser->at != quote; parser->at++) {
        const char *byte = parser->at;

        if (!*byte || !byte[1])
            return fail(parser, "a string has no closing quote");
        if (*byte == '\\' && quote == '"') {
            const char *escape = strchr(escapes, byte[1]);

            if (!escape)
                return fail_here(parser);
            byte = meanings + (escape - escapes);
            parser->at++;
        }
        buffer_add(&text, byte, 1);
    }
    parser->at++;
    return string_value(text_or(buffer_keep(&text, parser->arena), ""));
}

static struct value read_number(struct parser *parser)
{
    size_t length = strcspn(parser->at, SPACES "()}");
    const char *text = arena_strndup(parser->arena, parser->at, length);
    const char *digits = text + strspn(text, "+-");
    double number;

    /* Go would read 010 as octal. */
    if (!to_number(text, &number) || (*digits == '0' && isdigit((unsigned char)digits[1])))
        return fail_here(parser);
    parser->at += length;
    return (struct value){text, false, number != 0};
}

static struct value read_command(struct parser *parser);

static struct value read_parentheses(struct parser *parser)
{
    parser->at++;

    struct value value = descend(parser) ? read_command(parser) : string_value("");

    parser->depth--;
    parser->at = after_spaces(parser->at);
    if (*parser->at != ')')
        return strchr("}-", *parser->at) ? fail(parser, "( has no closing )") : fail_here(parser);
    parser->at++;
    return value;
}

static struct value read_operand(struct parser *parser)
{
    if (at_end_of_arguments(parser) && *after_spaces(parser->at))
        return fail(parser, "a value is missing");
    parser->at = after_spaces(parser->at);
    if (accept_word(parser, ".Result"))
        return string_value(parser->result);
    if (accept_word(parser, "true"))
        return bool_value(true);
    if (accept_word(parser, "false"))
        return bool_value(false);
    if (*parser->at == '(')
        return read_parentheses(parser);
    return *parser->at == '"' || *parser->at == '`' ? read_string(parser) : read_number(parser);
}

static struct value read_call(struct parser *parser, const struct function *function)
{
    struct values arguments = {0};

    while (!at_end_of_arguments(parser)) {
        struct value argument = read_operand(parser);

        *PUSH(parser->arena, arguments) = argument;
    }
    if (arguments.at && arguments.count >= function->min_arguments &&
        arguments.count <= function->max_arguments)
        return apply(function, &arguments);
    return fail(parser,
                arena_format(parser->arena, "%s takes %s%u argument%s, not %u", function->name,
                             function->max_arguments == UINT32_MAX ? "at least " : "",
                             function->min_arguments, function->min_arguments == 1 ? "" : "s",
                             arguments.count));
}

static struct value read_command(struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (accept_word(parser, functions[i].name))
            return read_call(parser, &functions[i]);
    return read_operand(parser);
}

/* Copies the text before the next action and enters that action, if there is one. */
static bool open_action(struct parser *parser, bool shown)
{
    const char *open = strstr(parser->at, "{{");
    size_t length = open ? (size_t)(open - parser->at) : strlen(parser->at);
    bool trim = open && open[2] == '-' && is_space(open[3]);

    while (trim && length && is_space(parser->at[length - 1]))
        length--;
    if (shown)
        buffer_add(&parser->output, parser->at, length);
    parser->at = open ? open + strlen(trim ? "{{- " : "{{") : "";
    return open;
}

static void skip_comment(struct parser *parser)
{
    const char *end = strstr(parser->at + 2, "*/");

    if (end) {
        parser->at = end + 2;
        close_action(parser);
    } else {
        fail(parser, "a comment has no closing */");
    }
}

enum stop {
    STOP_END_OF_TEXT,
    STOP_ELSE,
    STOP_END
};

static void read_if(struct parser *parser, bool shown);

/* Stops just after the word else or end, inside its action. */
static enum stop read_body(struct parser *parser, bool shown)
{
    while (open_action(parser, shown)) {
        if (accept_word(parser, "else"))
            return STOP_ELSE;
        if (accept_word(parser, "end"))
            return STOP_END;
        if (accept_word(parser, "if")) {
            read_if(parser, shown);
        } else if (text_starts(parser->at, "/*")) {
            skip_comment(parser);
        } else {
            struct value value = read_command(parser);

            if (shown)
                buffer_puts(&parser->output, value.text);
            close_action(parser);
        }
    }
    return STOP_END_OF_TEXT;
}

static void read_if(struct parser *parser, bool shown)
{
    enum stop stop;
    bool conditional = true;

    if (!descend(parser))
        return;
    for (;;) {
        bool taken = !conditional || read_command(parser).truth;

        close_action(parser);
        stop = read_body(parser, shown && taken);
        if (stop != STOP_ELSE || !conditional)
            break;
        shown = shown && !taken;
        conditional = accept_word(parser, "if");
    }
    if (stop == STOP_END)
        close_action(parser);
    else
        fail(parser, stop == STOP_ELSE ? "else follows the last else" : "if has no end");
    parser->depth--;
}

const char *go_template_expand(struct arena *arena, const char *template_text, const char *result,
                               const char **ret)
{
    CLEANUP(arena_done) struct arena scratch = {0};
    struct parser parser = {
        .arena = &scratch,
        .at = text_or(template_text, ""),
        .result = text_or(result, ""),
    };
    enum stop stop = read_body(&parser, true);

    if (stop != STOP_END_OF_TEXT)
        fail(&parser, stop == STOP_ELSE ? "else has no if" : "end has no if");
    if (!parser.error)
        *ret = arena_strdup(arena, buffer_text(&parser.output));
    buffer_done(&parser.output);
    return arena_strdup(arena, parser.error);
}
