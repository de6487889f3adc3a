/* A subset of Go's text/template, over one string that is called .Result.
 *
 * It has text, {{.Result}}, if, else if, else, end, eq, ne, lt, le, gt, ge, and, or, not,
 * parentheses, literals, comments and trim markers. lt, le, gt and ge compare as numbers when both
 * sides read as numbers, and by bytes otherwise. So do eq and ne, except that two strings are
 * always compared by bytes, as in Go: "1.10" is not "1.1". */
#pragma once

#include "pkg/base/arena.h"

/* Returns NULL, or a message that names what is wrong or unsupported. Whether there is an error
 * depends on the template alone, so any result will do to validate one. A NULL result is "". */
const char *go_template_expand(struct arena *arena, const char *template_text, const char *result,
                               const char **ret);
