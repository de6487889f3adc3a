/* Completion, in the protocol that kubectl speaks with kubectl_complete-gss. */
#pragma once

#include "cli/app/cli.h"

/* `words` follow "kubectl gss", and the last is the one being typed, perhaps empty. Prints a
 * candidate a line, then a directive. It reports no error. */
void complete(struct cli *cli, const char *const *words, size_t count);
