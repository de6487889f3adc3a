#include "pkg/kube/secret.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <stdlib.h>

#include "pkg/base/file.h"
#include "pkg/base/text.h"
#include "pkg/net/base64.h"

#define MAX_FILE_BYTES ((size_t)4 << 20)
#define SPACE " \t\r\n"
#define UTF8_MARK "\xEF\xBB\xBF"

static const char *skip_mark(const char *text)
{
    return text_starts(text, UTF8_MARK) ? text + strlen(UTF8_MARK) : text;
}

char *secret_token(const char *text)
{
    text = skip_mark(text);
    text += strspn(text, SPACE);

    size_t length = strlen(text);

    while (length && strchr(SPACE, text[length - 1]))
        length--;
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~')
            return NULL;
    return length ? xformat("%.*s", (int)length, text) : NULL;
}

static char *copy_pem(const char *text)
{
    return strstr(text, "-----BEGIN ") ? xstrdup(skip_mark(text)) : NULL;
}

static int read_with(const char *path, char *(*extract)(const char *text), char **ret)
{
    CLEANUP(buffer_done) struct buffer text = {0};
    int r = file_read(path, MAX_FILE_BYTES, &text);

    if (r < 0)
        return r;

    char *value = extract(buffer_text(&text));

    if (!value)
        return -EBADMSG;
    *ret = value;
    return 0;
}

int secret_read_token(const char *path, char **ret)
{
    return read_with(path, secret_token, ret);
}

int secret_read_pem(const char *path, char **ret)
{
    return read_with(path, copy_pem, ret);
}

char *secret_decode_pem(const char *base64)
{
    CLEANUP(release) char *text = base64_decode(base64);

    return text ? copy_pem(text) : NULL;
}

bool secret_is_pair(const char *cert_pem, const char *key_pem)
{
    char no_password[] = "";
    BIO *cert_text = BIO_new_mem_buf(cert_pem, -1), *key_text = BIO_new_mem_buf(key_pem, -1);
    X509 *cert = PEM_read_bio_X509(cert_text, NULL, NULL, no_password);
    EVP_PKEY *key = PEM_read_bio_PrivateKey(key_text, NULL, NULL, no_password);
    bool paired = cert && key && X509_check_private_key(cert, key) == 1;

    EVP_PKEY_free(key);
    X509_free(cert);
    BIO_free(key_text);
    BIO_free(cert_text);
    ERR_clear_error();
    return paired;
}
