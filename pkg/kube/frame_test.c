#include "pkg/kube/frame.h"

#include <errno.h>

#include "pkg/testing/fixture.h"

TestSuite(frame, .init = fixture_init, .fini = fixture_done);

/* Feeds `text` in pieces, and adds each object and a bar to `out`, then the envelope. */
static int cut(struct frame frame, const char *text, size_t piece, struct buffer *out)
{
    const char *end = text + strlen(text);
    int r = 0;

    while (text < end && r == 0) {
        const char *stop = text + MIN(piece, (size_t)(end - text));

        while ((r = frame_next(&frame, &text, stop)) > 0)
            buffer_printf(out, "%s|", frame.object.data);
    }
    buffer_puts(out, buffer_text(&frame.envelope));
    frame_reset(&frame);
    return r;
}

static void expect_cut(enum frame_kind kind, const char *input, const char *expected)
{
    input = fixture_json("%s", input);
    expected = fixture_json("%s", expected);
    for (size_t piece = 1; piece <= strlen(input); piece++) {
        CLEANUP(buffer_done) struct buffer out = {0};

        cr_assert_eq(cut((struct frame){.kind = kind, .limit = 4096}, input, piece, &out), 0);
        cr_assert_str_eq(out.data, expected, "pieces of %zu gave %s", piece, out.data);
    }
}

static int error_of(enum frame_kind kind, const char *input)
{
    CLEANUP(buffer_done) struct buffer out = {0};

    return cut((struct frame){.kind = kind, .limit = 32}, fixture_json("%s", input), 7, &out);
}

Test(frame, cuts_a_list_wherever_the_pieces_end)
{
    expect_cut(FRAME_LIST,
               "{'k':'a {\\'', 'other':[{}], 'items': [{'a':'}\\\\'},\n{'items':[{'b':'\\'}'}]}],"
               "'metadata':{'items':[{}]}}\n",
               "{'a':'}\\\\'}|{'items':[{'b':'\\'}'}]}|"
               "{'k':'a {\\'','other':[{}],'items':[],'metadata':{'items':[{}]}}");
}

Test(frame, cuts_watch_events_and_holds_back_half_of_one)
{
    expect_cut(FRAME_WATCH, "{'a':1}\n{'b':[]}\r\n{'c':", "{'a':1}|{'b':[]}|");
}

Test(frame, drops_managed_fields_and_nothing_like_them)
{
    expect_cut(FRAME_WATCH,
               "{'object':{'metadata':{'managedFields':[{'f':'\\\\','g':']'}],'a':1}}}"
               "{'type':'x','object':{'s':{},'metadata':{'a':1, 'managedFields':[]}}}"
               "{'object':{'metadata':{'managedFields':[]}}}",
               "{'object':{'metadata':{'a':1}}}|{'type':'x','object':{'s':{},'metadata':{'a':1}}}|"
               "{'object':{'metadata':{}}}|");
    expect_cut(FRAME_LIST,
               "{'items':[{'spec':{'metadata':{'managedFields':1}},"
               "'metadata':{'labels':{'managedFields':'x'},'managedFields':[]}}]}",
               "{'spec':{'metadata':{'managedFields':1}},"
               "'metadata':{'labels':{'managedFields':'x'}}}|{'items':[]}");
}

Test(frame, leaves_a_mark_of_server_side_apply)
{
    expect_cut(FRAME_WATCH,
               "{'object':{'metadata':{'managedFields':[{'operation':'Apply'},{}],'a':1}}}"
               "{'object':{'metadata':{'a':'Apply','managedFields':[{'operation':'Update'}]}}}",
               "{'object':{'metadata':{'managedFields':[],'a':1}}}|"
               "{'object':{'metadata':{'a':'Apply'}}}|");
}

Test(frame, prunes_what_is_nested_too_deep_to_parse)
{
    char open[301] = "", close[301] = "";
    int kept = FRAME_MAX_DEPTH - 1;

    memset(open, '[', 300);
    memset(close, ']', 300);
    expect_cut(FRAME_WATCH, fixture_json("{'a':%s'x'%s,'b':1}", open, close),
               fixture_json("{'a':%.*snull%.*s,'b':1}|", kept, open, kept, close));
}

Test(frame, refuses_other_text_and_oversized_objects)
{
    cr_expect_eq(error_of(FRAME_WATCH, "<html>"), -EBADMSG);
    cr_expect_eq(error_of(FRAME_LIST, "[{}]"), -EBADMSG);
    cr_expect_eq(error_of(FRAME_LIST, "{'items':[1]}"), -EBADMSG);
    cr_expect_eq(error_of(FRAME_LIST, "{}{}"), -EBADMSG);
    cr_expect_eq(error_of(FRAME_WATCH, "{'a':'0123456789012345678901234567890"), -EMSGSIZE);
    cr_expect_eq(error_of(FRAME_LIST, "{'a':'0123456789012345678901234567890"), -EMSGSIZE);
}
