/* Merges, step by step. A merge begins by entering the set's record, and ends by leaving it in the
 * write that retires its sources. What lies between is read from the pods and from the Job. */
#pragma once

#include "controller/core/pass.h"

/* Notes in the set's draft what has become of each merge, fills pass->merges, and marks the
 * servers that take part. */
void merge_observe(struct pass *pass);

/* Marks them again, after servers were added. */
void merge_mark_servers(struct pass *pass);

/* Once the edit is accepted: gives up the failed merges that are no longer listed, and begins those
 * that are due. */
void merge_decide(struct pass *pass);

/* Stops the participants and runs the Jobs, as far as the stored record allows. */
void merge_act(struct pass *pass);
