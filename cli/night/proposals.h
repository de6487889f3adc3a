/* The commands of this folder that send a request, without their I/O. `confirm` has the last three.
 */
#pragma once

#include "cli/cluster/proposal.h"

propose_fn propose_run, propose_retry, propose_skip, propose_reopen, propose_new, propose_restored,
    propose_old_image;
