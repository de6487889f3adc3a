#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "e2e/nodes/game/game.h"
#include "pkg/base/text.h"

static const char usage[] =
    "usage:\n"
    "  game serve ADDRESS PORT DIRECTORY\n"
    "  game client ADDRESS PORT REQUEST   print the answer\n"
    "  game probe PORT                    print idle if this host's server has no player, or busy\n"
    "  game migrate DIRECTORY             leave a mark among the players of that save\n"
    "  game merge ROOT CLAIM              add the players of GSS_MERGE_FROM to GSS_MERGE_INTO,\n"
    "                                     whose saves are in ROOT/<id>/CLAIM";

void game_fail(const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "game: %s\n", message);
    exit(2);
}

static const char *setting(const char *name)
{
    return text_or(getenv(name), "");
}

static char *describe(const struct save *save)
{
    CLEANUP(release) char *players = xstrdup(buffer_text(&save->players));
    for (char *end = players; (end = strchr(end, '\n'));)
        *end = end[1] ? ',' : '\0';
    return xformat("id=%s version=%s merged=%s players=%s", setting("GSS_SERVER_ID"),
                   setting("GAME_VERSION"), setting("GSS_MERGED_IDS"), players);
}

static char *answer(struct save *save, const char *request)
{
    if (text_equal(request, "status"))
        return describe(save);

    bool joins = text_starts(request, "join ");
    if (!joins && !text_starts(request, "leave "))
        return xstrdup("error: unknown request");

    const char *name = strchr(request, ' ') + 1;
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")])
        return xstrdup("error: a name is lower-case letters and digits");

    (joins ? save_add : save_remove)(save, name);
    save_write(save);
    return xstrdup("ok");
}

/* As PID 1, the process would otherwise ignore the signal. All that was answered is saved. */
static void on_terminate(int signal)
{
    (void)signal;
    _exit(0);
}

static _Noreturn void serve(const char *address, const char *port, const char *directory)
{
    struct save save;
    signal(SIGTERM, on_terminate);
    save_open(&save, directory);
    for (int listener = wire_listen(address, port);;) {
        CLEANUP(buffer_done) struct buffer request = {0};
        int fd = wire_accept(listener);
        if (wire_read(fd, &request)) {
            CLEANUP(release) char *reply = answer(&save, buffer_text(&request));
            wire_write(fd, reply);
        }
        close(fd);
    }
}

static char *ask(const char *address, const char *port, const char *request)
{
    struct buffer reply = {0};
    int fd = wire_connect(address, port);
    if (!wire_write(fd, request) || !wire_read(fd, &reply))
        game_fail("%s:%s did not answer", address, port);
    close(fd);
    return buffer_take(&reply);
}

static void open_server(struct save *save, const char *root, const char *id, const char *claim)
{
    CLEANUP(release) char *directory = xformat("%s/%s/%s", root, id, claim);
    save_open(save, directory);
}

static void add_players(struct save *target, const struct save *source)
{
    CLEANUP(release) char *names = xstrdup(buffer_text(&source->players));
    for (char *rest = names, *name; (name = strsep(&rest, "\n")) && rest;)
        save_add(target, name);
}

/* The sources are left as they are, so running it again gives the same players. */
static void merge(const char *root, const char *claim)
{
    CLEANUP(release) char *sources = xstrdup(setting("GSS_MERGE_FROM"));
    const char *into = setting("GSS_MERGE_INTO");
    if (!*sources || !*into)
        game_fail("GSS_MERGE_FROM and GSS_MERGE_INTO must both be set");

    struct save target, source;
    open_server(&target, root, into, claim);
    for (char *rest = sources, *id; (id = strsep(&rest, ","));) {
        open_server(&source, root, id, claim);
        add_players(&target, &source);
        save_close(&source);
    }
    save_write(&target);
    save_close(&target);
}

static void migrate(const char *directory)
{
    CLEANUP(release)
    char *mark = xformat("migrated%sto%s", setting("GSS_SERVER_ID"), setting("GAME_VERSION"));
    struct save save;
    save_open(&save, directory);
    save_add(&save, mark);
    save_write(&save);
    save_close(&save);
}

int main(int argc, char **argv)
{
    if (argc == 5 && text_equal(argv[1], "serve")) {
        serve(argv[2], argv[3], argv[4]);
    } else if (argc == 5 && text_equal(argv[1], "client")) {
        CLEANUP(release) char *reply = ask(argv[2], argv[3], argv[4]);
        puts(reply);
    } else if (argc == 3 && text_equal(argv[1], "probe")) {
        CLEANUP(release) char *status = ask("127.0.0.1", argv[2], "status");
        puts(text_ends(status, "players=") ? "idle" : "busy");
    } else if (argc == 3 && text_equal(argv[1], "migrate")) {
        migrate(argv[2]);
    } else if (argc == 4 && text_equal(argv[1], "merge")) {
        merge(argv[2], argv[3]);
    } else {
        game_fail("%s", usage);
    }
    return 0;
}
