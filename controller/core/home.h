/* Homes: a server without a usable one gets one at once, in id order. */
#pragma once

#include "controller/core/pass.h"

/* Seats every server that needs it. One that must go without says why in its `wait`. */
void home_servers(struct pass *pass);
