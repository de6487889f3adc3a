/* What describes a command and its flags. A command is a file in cli/cmd or cli/night, and a line
 * in cli/cmd/commands.c. */
#pragma once

#include "pkg/base/buffer.h"

enum {
    EXIT_USAGE = 2 /* beside EXIT_SUCCESS and EXIT_FAILURE */
};

struct args;
struct cli;

/* What an operand or a flag's value names, for completion. */
enum noun {
    NOUN_NONE,
    NOUN_SET,
    NOUN_ID,
    NOUN_JOB, /* an entry of spec.jobs */
    NOUN_NODE,
    NOUN_NAMESPACE,
    NOUN_FILE,
};

struct flag {
    const char *name; /* without dashes */
    char letter;
    const char *value; /* its placeholder in the help; NULL for a switch */
    const char *help;
    const char *choices; /* "a|b": all that it takes */
    const char *implied; /* its value when given without '=' */
    enum noun noun;
    int32_t min;
    int64_t max; /* if there is one, it takes a whole number */
};

/* The placeholder of a flag that takes a length of time. */
#define DURATION "DURATION"
/* And of one that takes an instant. */
#define INSTANT "TIME"

#define FLAG_OUTPUT(formats) \
    { \
        .name = "output", .letter = 'o', .value = "FORMAT", .help = "Output format", \
        .choices = (formats) \
    }
#define FLAG_YES \
    { \
        "yes", 'y', .help = "Do not ask" \
    }
#define FLAG_DRY_RUN \
    { \
        .name = "dry-run", .value = "MODE", \
        .help = "Change nothing; the API server checks the edit unless MODE is client", \
        .choices = "server|client|none", .implied = "server" \
    }

struct command {
    const char *name;     /* one or two words: "rollout undo" */
    const char *operands; /* for the help: "SET ID..." */
    unsigned min_operands, max_operands;
    enum noun first, rest;    /* what the operands name */
    const char *summary;      /* one line, without a full stop */
    const char *details;      /* lines, each ending with a newline */
    const char *examples;     /* likewise, indented by two */
    const struct flag *flags; /* ends with all zeroes; may be NULL */
    /* What is wrong with a command line, whatever the cluster holds, or NULL. May be NULL. */
    const char *(*check)(struct arena *arena, const struct args *args);
    int (*run)(struct cli *cli); /* gives the exit code */
};

/* A command that changes a set must name it. One that reads takes the namespace's only set. */
#define ONE_SET .operands = "SET", .min_operands = 1, .max_operands = 1, .first = NOUN_SET
#define ANY_SET .operands = "[SET]", .max_operands = 1, .first = NOUN_SET
/* A set, and any number of its ids. */
#define SET_AND_IDS(usage, least) \
    .operands = (usage), .min_operands = (least), .max_operands = UINT32_MAX, .first = NOUN_SET, \
    .rest = NOUN_ID
