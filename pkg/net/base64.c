#include "pkg/net/base64.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "pkg/base/buffer.h"

char *base64_encode(const char *text)
{
    unsigned char *base64 = xcalloc(strlen(text) / 3 + 2, 4);

    EVP_EncodeBlock(base64, (const unsigned char *)text, (int)strlen(text));
    return (char *)base64;
}

char *base64_decode(const char *base64)
{
    CLEANUP(buffer_done) struct buffer bare = {0};

    for (; *base64; base64++)
        if (!strchr(" \t\r\n", *base64))
            buffer_add(&bare, base64, 1);

    unsigned char *text = xcalloc(bare.length + 1, 1);

    if (EVP_DecodeBlock(text, (const unsigned char *)buffer_text(&bare), (int)bare.length) >= 0)
        return (char *)text;
    free(text);
    return NULL;
}
