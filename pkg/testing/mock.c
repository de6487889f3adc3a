#include "pkg/testing/mock.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include "pkg/base/buffer.h"
#include "pkg/testing/loop.h"

struct mock_connection {
    uv_poll_t poll;
    int fd; /* -1 once closed */
    SSL *tls;
    struct buffer in, out;
    unsigned number;
    struct mock *mock;
    struct mock_connection *next;
};

static void hang_up(struct mock_connection *connection)
{
    if (connection->fd < 0)
        return;
    uv_close((uv_handle_t *)&connection->poll, NULL);
    SSL_free(connection->tls);
    close(connection->fd);
    connection->fd = -1;
    buffer_done(&connection->in);
    buffer_done(&connection->out);
}

/* Returns the bytes moved, zero if it would block, or -1 when the connection is over. */
static int move_bytes(struct mock_connection *connection, bool out, char *bytes, int length)
{
    if (!connection->tls) {
        ssize_t r = out ? send(connection->fd, bytes, (size_t)length, MSG_NOSIGNAL)
                        : recv(connection->fd, bytes, (size_t)length, 0);

        return r > 0 ? (int)r : r < 0 && errno == EAGAIN ? 0 : -1;
    }
    ERR_clear_error();

    int r =
        out ? SSL_write(connection->tls, bytes, length) : SSL_read(connection->tls, bytes, length);
    int error = SSL_get_error(connection->tls, r);

    ERR_clear_error();
    return r > 0 ? r : error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE ? 0 : -1;
}

static const char *client_name(struct mock_connection *connection)
{
    X509 *cert = connection->tls ? SSL_get0_peer_certificate(connection->tls) : NULL;
    char name[64] = "";

    if (cert)
        X509_NAME_get_text_by_NID(X509_get_subject_name(cert), NID_commonName, name, sizeof name);
    return arena_strdup(&connection->mock->arena, name);
}

static void take_request(struct mock_connection *connection)
{
    struct arena *arena = &connection->mock->arena;
    const char *text = buffer_text(&connection->in), *end = strstr(text, "\r\n\r\n");

    if (!end)
        return;

    size_t head_length = (size_t)(end - text) + 4;
    const char *field = strstr(text, "\r\nContent-Length:");
    size_t body_length = field && field < end ? strtoul(strchr(field, ':') + 1, NULL, 10) : 0;

    if (connection->in.length < head_length + body_length)
        return;

    struct mock_request *request = NEW(arena, struct mock_request);
    const char *target = text + strcspn(text, " ") + 1;

    *request = (struct mock_request){
        .method = arena_strndup(arena, text, strcspn(text, " ")),
        .target = arena_strndup(arena, target, strcspn(target, " ")),
        .head = arena_strndup(arena, text, head_length),
        .body = arena_strndup(arena, text + head_length, body_length),
        .client_name = client_name(connection),
        .connection_number = connection->number,
        .connection = connection,
    };
    *PUSH(arena, connection->mock->requests) = request;
    buffer_consume(&connection->in, head_length + body_length);
}

static void on_ready(uv_poll_t *poll, int status, int events);

static void flush(struct mock_connection *connection)
{
    struct buffer *out = &connection->out;
    int r = 0;

    while (out->length && (r = move_bytes(connection, true, out->data, (int)out->length)) > 0)
        buffer_consume(out, (size_t)r);
    if (r < 0)
        hang_up(connection);
    else
        uv_poll_start(&connection->poll, UV_READABLE | (out->length ? UV_WRITABLE : 0), on_ready);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    struct mock_connection *connection = CONTAINER_OF(poll, struct mock_connection, poll);
    char piece[4096];
    int r;

    (void)status, (void)events;
    while ((r = move_bytes(connection, false, piece, sizeof piece)) > 0)
        buffer_add(&connection->in, piece, (size_t)r);
    take_request(connection);
    if (r < 0)
        hang_up(connection);
    else
        flush(connection);
}

static void on_caller(uv_poll_t *poll, int status, int events)
{
    struct mock *mock = CONTAINER_OF(poll, struct mock, poll);
    int fd = accept4(mock->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC), yes = 1;

    (void)status, (void)events;
    if (fd < 0)
        return;

    struct mock_connection *connection = NEW(&mock->arena, struct mock_connection);

    *connection = (struct mock_connection){
        .fd = fd, .number = ++mock->connection_count, .mock = mock, .next = mock->connections};
    mock->connections = connection;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    if (mock->tls) {
        connection->tls = SSL_new(mock->tls);
        SSL_set_fd(connection->tls, fd);
        SSL_set_accept_state(connection->tls);
    }
    uv_poll_init_socket(poll->loop, &connection->poll, fd);
    uv_poll_start(&connection->poll, UV_READABLE, on_ready);
}

static X509 *read_cert(const char *pem)
{
    BIO *text = BIO_new_mem_buf(pem, -1);
    X509 *cert = PEM_read_bio_X509(text, NULL, NULL, NULL);

    BIO_free(text);
    return cert;
}

static SSL_CTX *make_tls(const struct mock_options *options)
{
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());
    BIO *key_text = BIO_new_mem_buf(options->tls.key_pem, -1);
    EVP_PKEY *key = PEM_read_bio_PrivateKey(key_text, NULL, NULL, NULL);
    X509 *cert = read_cert(options->tls.cert_pem);

    cr_assert(SSL_CTX_use_cert_and_key(tls, cert, key, NULL, 1));
    SSL_CTX_set_mode(tls, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    X509_free(cert);
    EVP_PKEY_free(key);
    BIO_free(key_text);
    if (options->client_ca) {
        cert = read_cert(options->client_ca);
        X509_STORE_add_cert(SSL_CTX_get_cert_store(tls), cert);
        SSL_CTX_set_verify(tls, SSL_VERIFY_PEER, NULL);
        X509_free(cert);
    }
    return tls;
}

static int listen_on_loopback(bool ipv6, int *ret_port)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } address;
    socklen_t size = ipv6 ? sizeof address.v6 : sizeof address.v4;
    int fd = socket(ipv6 ? AF_INET6 : AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

    if (fd < 0)
        return -1;
    if (ipv6)
        uv_ip6_addr("::1", 0, &address.v6);
    else
        uv_ip4_addr("127.0.0.1", 0, &address.v4);
    if (bind(fd, &address.any, size) < 0 || listen(fd, SOMAXCONN) < 0 ||
        getsockname(fd, &address.any, &size) < 0) {
        close(fd);
        return -1;
    }
    *ret_port = ntohs(ipv6 ? address.v6.sin6_port : address.v4.sin_port);
    return fd;
}

struct mock *mock_start(uv_loop_t *loop, const struct mock_options *options)
{
    int port, fd = listen_on_loopback(options->ipv6, &port);

    if (fd < 0) {
        cr_assert(options->ipv6, "cannot listen on 127.0.0.1");
        return NULL;
    }

    struct mock *mock = xcalloc(1, sizeof *mock);

    mock->fd = fd;
    mock->port = port;
    mock->tls = options->tls.cert_pem ? make_tls(options) : NULL;
    mock->url = arena_format(&mock->arena, "%s://%s:%d", mock->tls ? "https" : "http",
                             options->ipv6 ? "[::1]" : "127.0.0.1", port);
    uv_poll_init_socket(loop, &mock->poll, fd);
    uv_poll_start(&mock->poll, UV_READABLE, on_caller);
    return mock;
}

static void on_closed(uv_handle_t *poll)
{
    struct mock *mock = CONTAINER_OF(poll, struct mock, poll);

    SSL_CTX_free(mock->tls);
    arena_done(&mock->arena);
    free(mock);
}

void mock_close(struct mock *mock)
{
    if (!mock)
        return;
    for (struct mock_connection *each = mock->connections; each; each = each->next)
        hang_up(each);
    /* The connections' handles lie in the arena, so they must have closed before it goes. */
    uv_poll_stop(&mock->poll);
    uv_run(mock->poll.loop, UV_RUN_NOWAIT);
    uv_close((uv_handle_t *)&mock->poll, on_closed);
    close(mock->fd);
}

struct mock_request *mock_next(struct mock *mock)
{
    RUN_UNTIL(mock->poll.loop, mock->taken < mock->requests.count);
    return mock->requests.at[mock->taken++];
}

const char *mock_header(const struct mock_request *request, const char *name)
{
    struct arena *arena = &request->connection->mock->arena;
    const char *line = strcasestr(request->head, arena_format(arena, "\r\n%s: ", name));

    if (!line)
        return NULL;
    line += strlen(name) + 4;
    return arena_strndup(arena, line, strcspn(line, "\r"));
}

void mock_send_raw(struct mock_request *request, const char *text)
{
    if (!mock_is_open(request))
        return;
    buffer_puts(&request->connection->out, text);
    flush(request->connection);
}

void mock_reply(struct mock_request *request, int status, const char *headers, const char *body)
{
    CLEANUP(release)
    char *text = xformat("HTTP/1.1 %d Mock\r\nContent-Length: %zu\r\n%s\r\n%s", status,
                         strlen(body), headers, body);

    mock_send_raw(request, text);
}

void mock_stream(struct mock_request *request)
{
    mock_send_raw(request, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
}

void mock_chunk(struct mock_request *request, const char *text)
{
    CLEANUP(release) char *chunk = xformat("%zx\r\n%s\r\n", strlen(text), text);

    mock_send_raw(request, chunk);
}

void mock_upgrade(struct mock_request *request, const char *protocol)
{
    CLEANUP(release)
    char *key = xformat("%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11",
                        mock_header(request, "Sec-WebSocket-Key"));
    unsigned char digest[SHA_DIGEST_LENGTH], accept[32];

    EVP_EncodeBlock(accept, SHA1((unsigned char *)key, strlen(key), digest), sizeof digest);
    mock_send_raw(request, arena_format(&request->connection->mock->arena,
                                        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                                        "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n"
                                        "Sec-WebSocket-Protocol: %s\r\n\r\n",
                                        accept, protocol));
}

void mock_frame(struct mock_request *request, int kind, const char *text)
{
    size_t length = strlen(text);
    uint8_t head[] = {(uint8_t)kind, (uint8_t)MIN(length, 126), (uint8_t)(length >> 8),
                      (uint8_t)length};

    cr_assert(length <= UINT16_MAX);
    if (mock_is_open(request))
        buffer_add(&request->connection->out, head, length < 126 ? 2 : 4);
    mock_send_raw(request, text);
}

size_t mock_unread(const struct mock_request *request)
{
    return request->connection->in.length;
}

void mock_hang_up(struct mock_request *request)
{
    hang_up(request->connection);
}

bool mock_is_open(const struct mock_request *request)
{
    return request->connection->fd >= 0;
}
