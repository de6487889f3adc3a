#include "crd/types/wait.h"

#include "pkg/base/text.h"

#define NAME(symbol, name, ...) [symbol] = (name),
static const char *const wait_names[] = {WAIT_REASONS(NAME)};
static const char *const halt_names[] = {HALT_REASONS(NAME)};

#define TRAITS(symbol, name, ...) [symbol] = {__VA_ARGS__},
static const struct {
    enum wait_class class;
    enum wait_lasts lasts;
    int rank;
} waits[] = {WAIT_REASONS(TRAITS)};

static const struct {
    bool confirmable;
} halts[] = {HALT_REASONS(TRAITS)};

const char *wait_name(enum wait_reason reason)
{
    return wait_names[reason];
}

enum wait_reason wait_from_name(const char *name)
{
    return (enum wait_reason)text_index(wait_names, COUNT_OF(wait_names), name);
}

int wait_rank(enum wait_reason reason)
{
    return waits[reason].rank;
}

bool wait_is_hold(enum wait_reason reason)
{
    return waits[reason].class == HELD;
}

bool wait_is_active(enum wait_reason reason)
{
    return waits[reason].class == HELD || waits[reason].class == IN_PROGRESS;
}

bool wait_outlasts_window(enum wait_reason reason)
{
    return waits[reason].lasts != LASTS_A_WHILE;
}

bool wait_is_final(enum wait_reason reason)
{
    return waits[reason].lasts == LASTS_ALL_WINDOW;
}

const char *halt_name(enum halt_reason reason)
{
    return halt_names[reason];
}

enum halt_reason halt_from_name(const char *name)
{
    return (enum halt_reason)text_index(halt_names, COUNT_OF(halt_names), name);
}

bool halt_takes_confirmation(enum halt_reason reason)
{
    return halts[reason].confirmable;
}
