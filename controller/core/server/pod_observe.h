/* Brings a server's draft in line with what has happened to its pod. A live pod is the truth. */
#pragma once

#include "controller/core/server/draft.h"

void pod_observe(const struct view *view, struct draft *draft);
