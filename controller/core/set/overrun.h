/* updateStrategy.overrun: an update that has begun in a window may go on past it. */
#pragma once

#include "controller/core/model/observe.h"

/* Notes that the update to `current` has begun, or that it is over. */
void overrun_note(const struct observed *observed, const struct template *current,
                  struct set_record *record);

/* Whether servers may take `current` outside a window. */
bool overrun_goes_on(const struct context *cx, const struct template *current,
                     const struct set_record *record);
