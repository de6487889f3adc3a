/* The action that each step of an operation comes to. */
#pragma once

#include "controller/core/emit/writer.h"

void steps_emit(struct writer *writer);
