/* What --help prints. */
#pragma once

#include "cli/app/args.h"
#include "cli/term/screen.h"

/* For the command or the family that `args` names, else for the whole plugin. */
void help_print(struct screen *screen, const struct args *args);
