/* All that the page shows, as one document. cli/ui/page/types.js describes its shape. */
#pragma once

#include "cli/cluster/view.h"

/* `problems` say why it may be incomplete or out of date. Equal clusters give equal documents for
 * as long as no window opens or closes. */
NONNULL_RESULT cJSON *ui_picture(struct view *view, const struct strings *problems);
