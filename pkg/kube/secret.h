/* Private to pkg/kube: tokens and PEM text. The caller frees what these return. */
#pragma once

#include "pkg/base/base.h"

/* Without the white space around it. NULL if it is empty or could not stand in a header. */
char *secret_token(const char *text);

/* Returns the errno of reading, or -EBADMSG if the file holds no token, or no PEM. */
int secret_read_token(const char *path, char **ret);
int secret_read_pem(const char *path, char **ret);

/* NULL unless `base64` decodes to PEM. */
char *secret_decode_pem(const char *base64);

/* Whether `key_pem` is the unencrypted key of the first certificate in `cert_pem`. */
bool secret_is_pair(const char *cert_pem, const char *key_pem);
