#include "pkg/base/go_template.h"

#include <criterion/criterion.h>

#include "pkg/base/buffer.h"
#include "pkg/base/text.h"

static void expect_text(const char *template_text, const char *result, const char *expected)
{
    CLEANUP(arena_done) struct arena arena = {0};
    const char *text;
    const char *error = go_template_expand(&arena, template_text, result, &text);

    cr_assert_null(error, "%s: %s", template_text, error);
    cr_expect_str_eq(text, expected, "%s gave %s", template_text, text);
}

static void expect_error(const char *template_text, const char *expected)
{
    CLEANUP(arena_done) struct arena arena = {0};
    const char *text = NULL;
    const char *error = go_template_expand(&arena, template_text, "1", &text);

    cr_assert_not_null(error, "%s", template_text);
    cr_expect(strstr(error, expected) && !text, "%s: %s", template_text, error);
}

Test(expand, copies_text_and_the_result)
{
    expect_text("", "1", "");
    expect_text("a { b }} c", "1", "a { b }} c");
    expect_text("n-{{.Result}}-{{ .Result }}", "42", "n-42-42");
    expect_text("[{{.Result}}]", NULL, "[]");
    expect_text("{{.Result}}", "{{end}} %s", "{{end}} %s");
    expect_text("{{\"a\\\"}}\\n\"}}{{`\\n`}}{{\"\"}}{{-3}}", "", "a\"}}\n\\n-3");
}

Test(expand, trims_and_drops_comments)
{
    expect_text("a \n{{- .Result -}}\t b", "1", "a1b");
    expect_text("a {{/* }} */}} b {{- /* c */ -}} d", "1", "a  bd");
    expect_text("{{if eq .Result 1 -}} a {{- else -}} b {{- end -}} c", "1", "ac");
}

Test(expand, takes_the_first_true_branch)
{
    const char *load = "{{if gt .Result \"80\"}}full{{else if gt .Result 0}}"
                       "{{if lt .Result 9}}quiet{{else}}busy{{end}}{{else}}idle{{end}}!";

    expect_text(load, "100", "full!");
    expect_text(load, "9", "busy!");
    expect_text(load, "0.5", "quiet!");
    expect_text(load, "-1", "idle!");
    expect_text("{{if .Result}}a{{end}}{{if 0}}b{{end}}{{if \"\"}}c{{end}}", "0", "a");
}

Test(expand, compares_numbers_as_numbers_and_the_rest_as_bytes)
{
    const char *all = "{{eq .Result 10}} {{ne .Result 10}} {{lt .Result 10}} {{le .Result 10}} "
                      "{{gt .Result 10}} {{ge .Result 10}}";

    expect_text(all, "9", "false true true true false false");
    expect_text(all, "1e1", "true false false true false true");
    expect_text(all, "9 players", "false true false false true true");
    expect_text(all, "", "false true true true false false");
    expect_text("{{eq .Result \"1.1\"}} {{ne .Result \"1.1\"}}", "1.10", "false true");
    expect_text("{{eq .Result \"a\" \"b\" \"c\"}}", "b", "true");
}

Test(expand, combines_conditions)
{
    const char *within = "{{and (ge .Result 1) (not (or (gt .Result 5) (eq .Result 3)))}}";

    expect_text(within, "0", "false");
    expect_text(within, "2", "true");
    expect_text(within, "3", "false");
    expect_text("{{or .Result \"none\"}} {{and true 7}} {{or false 0}}", "", "none 7 0");
}

Test(expand, names_what_is_wrong)
{
    expect_error("{{.Players}}", "\".Players\" is not supported");
    expect_error("{{.Results}}", "\".Results\"");
    expect_error("{{.Result | len}}", "\"|\"");
    expect_error("{{$x := 1}}", "\"$x\"");
    expect_error("{{010}}", "\"010\"");
    expect_error("{{\"\\x41\"}}", "\\x41");
    expect_error("{{if true}}a{{else}}{{printf \"%d\" 1}}{{end}}", "\"printf\"");
    expect_error("{{or true (len .Result)}}", "\"len\"");
    expect_error("{{range .Result}}{{end}}", "\"range\"");
    expect_error("{{}}", "a value is missing");
    expect_error("{{if}}{{end}}", "a value is missing");
    expect_error("{{lt 1}}", "lt takes 2 arguments, not 1");
    expect_error("{{not 1 2}}", "not takes 1 argument, not 2");
    expect_error("{{and}}", "and takes at least 1 argument, not 0");
    expect_error("{{(eq 1 1}}", "( has no closing )");
    expect_error("{{.Result", "{{ has no closing }}");
    expect_error("{{\"a}}", "no closing quote");
    expect_error("{{/* a }}", "no closing */");
    expect_error("{{if 1}}", "if has no end");
    expect_error("{{end}}", "end has no if");
    expect_error("{{else}}", "else has no if");
    expect_error("{{if 1}}{{else}}{{else}}{{end}}", "else follows the last else");
}

Test(expand, every_unfinished_template_is_an_error)
{
    const char *whole =
        "{{- if and (eq .Result \"a\\n\" `b`) -1.5 -}}{{/* c */}}{{else if 1}}{{end}}";

    expect_text(whole, "", "");
    for (size_t length = 2; length < strlen(whole); length++) {
        CLEANUP(release) char *part = xformat("%.*s", (int)length, whole);

        expect_error(part, "");
    }
}

Test(expand, depth_is_bounded)
{
    CLEANUP(buffer_done) struct buffer ifs = {0};
    CLEANUP(buffer_done) struct buffer parentheses = {0};

    buffer_puts(&parentheses, "{{");
    for (int i = 0; i < 100000; i++) {
        buffer_puts(&ifs, "{{if 1}}");
        buffer_puts(&parentheses, "(not ");
    }
    expect_error(ifs.data, "nested more than 32 deep");
    expect_error(parentheses.data, "nested more than 32 deep");
}
