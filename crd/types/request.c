#include "crd/types/request.h"

#define REQUEST_NAME(symbol, name) (name),

const char *const request_verb_names[] = {REQUEST_VERBS(REQUEST_NAME) NULL};
