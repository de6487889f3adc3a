/* Text to and from base64. The caller frees what these return. */
#pragma once

#include "pkg/base/base.h"

NONNULL_RESULT char *base64_encode(const char *text);

/* Skips white space. NULL if the rest is not base64. */
char *base64_decode(const char *base64);
