/* Every command, in the order of the help. */
#pragma once

#include "cli/app/command.h"

extern const struct command *const commands[]; /* ends with NULL */
