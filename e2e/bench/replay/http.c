#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <stdlib.h>

#include "e2e/bench/replay/replay.h"
#include "pkg/base/text.h"

static void (*handler)(struct request *);

static bool send_text(const struct request *request, const char *text)
{
    return BIO_puts(request->peer, text) > 0 && BIO_flush(request->peer) > 0;
}

void http_reply(const struct request *request, int status, const char *body)
{
    BIO_printf(request->peer,
               "HTTP/1.1 %d Replay\r\nContent-Type: application/json\r\n"
               "Content-Length: %zu\r\n\r\n",
               status, strlen(body));
    send_text(request, body);
}

void http_stream(const struct request *request)
{
    send_text(request, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
}

bool http_chunk(const struct request *request, const char *text)
{
    BIO_printf(request->peer, "%zx\r\n", strlen(text));
    BIO_puts(request->peer, text);
    return send_text(request, "\r\n");
}

const char *http_parameter(const struct request *request, const char *name)
{
    const char *at = strstr(request->query, arena_format(request->arena, "&%s=", name));

    at = at ? at + strlen(name) + 2 : "";
    return arena_strndup(request->arena, at, strcspn(at, "&"));
}

int64_t http_number(const struct request *request, const char *name)
{
    return strtoll(http_parameter(request, name), NULL, 10);
}

static bool read_request(struct request *request)
{
    char line[4096], *rest = line;
    int length = 0;

    if (BIO_gets(request->peer, line, sizeof line) <= 0)
        return false;
    request->method = arena_strdup(request->arena, strsep(&rest, " "));

    char *target = strsep(&rest, " ");

    if (!target)
        return false;
    request->path = arena_strdup(request->arena, strsep(&target, "?"));
    request->query = arena_format(request->arena, "&%s", text_or(target, ""));
    while (BIO_gets(request->peer, line, sizeof line) > 2) {
        if (text_starts(line, "Content-Length: "))
            length = (int)strtol(line + strcspn(line, " "), NULL, 10);
    }

    char *body = arena_alloc(request->arena, (size_t)MAX(length, 0) + 1, 1);

    request->body = body;
    return length <= 0 || BIO_read(request->peer, body, length) == length;
}

static void *serve_peer(void *peer)
{
    for (;;) {
        CLEANUP(arena_done) struct arena arena = {0};
        struct request request = {.peer = peer, .arena = &arena};

        if (!read_request(&request))
            break;
        handler(&request);
    }
    BIO_free_all(peer);
    return NULL;
}

int http_serve(const char *cert_path, const char *key_path, void (*handle)(struct request *))
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0), yes = 1;
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());

    if (SSL_CTX_use_certificate_chain_file(tls, cert_path) != 1 ||
        SSL_CTX_use_PrivateKey_file(tls, key_path, SSL_FILETYPE_PEM) != 1 || listener < 0 ||
        bind(listener, (struct sockaddr *)&address, size) < 0 || listen(listener, SOMAXCONN) < 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) < 0) {
        perror("replay-server: cannot serve");
        return 1;
    }
    handler = handle;
    printf("port=%d\n", ntohs(address.sin_port));
    fflush(stdout);
    for (int fd; (fd = accept(listener, NULL, NULL)) >= 0;) {
        BIO *secure = BIO_push(BIO_new_ssl(tls, 0), BIO_new_socket(fd, BIO_CLOSE));
        pthread_t thread;

        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
        if (pthread_create(&thread, NULL, serve_peer, BIO_push(BIO_new(BIO_f_buffer()), secure)))
            break;
        pthread_detach(thread);
    }
    perror("replay-server: cannot accept");
    return 1;
}
