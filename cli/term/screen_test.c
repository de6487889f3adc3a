#include "cli/testing/fixture.h"

FIXTURE_SUITE(screen);

Test(screen, text_from_the_cluster_cannot_drive_the_terminal)
{
    CLEANUP(json_release) cJSON *doc = cJSON_CreateString("a\033[2J\xc2\x9b\x7f\t\xff");

    screen_line(&fixture.screen, RED, "%s", "a\033[2J\r\n\xc2\x9b滚服");
    expect_text(shown(), "a?[2J???滚服\n");
    screen_document(&fixture.screen, doc, "json");
    expect_text(shown(), "\"a\\u001b[2J\\u009b\\u007f\\t\\ufffd\"\n");
    screen_document(&fixture.screen, doc, "yaml");
    cr_assert_null(strpbrk(shown(), "\033\x9b\x7f\xff"));
    fixture.screen.colour = true;
    screen_put(&fixture.screen, RED, "%s", "\033");
    expect_text(shown(), "\033[31m?\033[0m");
}

Test(screen, text_from_the_cluster_cannot_reorder_a_line)
{
    /* An override, a Hebrew letter, and the override's end. */
    static const char marked[] = "\xe2\x80\xae\xd7\x90\xe2\x80\xac";
    static const char escaped[] = "\"\\u202e\xd7\x90\\u202c\"\n";
    CLEANUP(json_release) cJSON *doc = cJSON_CreateString(marked);
    CLEANUP(json_release) cJSON *plain = yaml("a: b");

    screen_line(&fixture.screen, PLAIN, "%s", marked);
    expect_text(shown(), "?\xd7\x90?\n");
    screen_document(&fixture.screen, doc, "json");
    expect_text(shown(), escaped);
    screen_document(&fixture.screen, doc, "yaml");
    expect_in(shown(), marked);
    fixture.screen.terminal = true;
    screen_document(&fixture.screen, doc, "yaml");
    expect_text(shown(), escaped);
    screen_document(&fixture.screen, plain, "yaml");
    expect_text(shown(), "a: b\n");
}

Test(screen, columns_line_up_after_wide_characters_in_any_locale)
{
    /* The third has a combining accent, and the fourth two characters that are shown as '?'. */
    static const char *const cells[] = {"维护中", "None", "e\xcc\x81", "\xe2\x80\x8e\xc2\x9b"};
    CLEANUP(table_done) struct table table = {0};

    setenv("LC_ALL", "C", 1);
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        table_cell(&table, PLAIN, "%s", cells[i]);
        table_cell(&table, PLAIN, "|");
        table_end_row(&table);
    }
    table_print(&table, &fixture.screen);
    expect_text(shown(), "维护中   |\n"
                         "None     |\n"
                         "e\xcc\x81        |\n"
                         "??       |\n");
}
