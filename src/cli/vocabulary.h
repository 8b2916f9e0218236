/* extbuild's own commands and options. The parser and the help both read these tables. */
#pragma once

#include "cli/options.h"

typedef enum { TAKES_NOTHING, TAKES_ONE, TAKES_TARGET, TAKES_TARGETS, TAKES_WORDS } Takes;

/* The options come in groups, and a command's help shows the groups that it heeds. */
typedef enum {
    GROUP_OUTPUT = 1 << 0,
    GROUP_PYTHON = 1 << 1,
    GROUP_NETWORK = 1 << 2,
    GROUP_TOOLS = 1 << 3,
    GROUP_FACTS = 1 << 4,
    GROUP_COMPILING = 1 << 5,
    GROUP_TARGET = 1 << 6,
    GROUP_WHEELS = 1 << 7,
    GROUP_INSTALLING = 1 << 8,
    GROUP_LOCKING = 1 << 9,
    GROUP_PLANNING = 1 << 10,
    GROUP_BUILD = 1 << 11,
    GROUP_DOCTOR = 1 << 12,
    GROUP_PROGRAM = 1 << 13,
} OptionGroup;

typedef struct {
    const char *name;
    Takes takes;
    unsigned groups;
    const char *usage;    /* a line for each form: its words, a tab, and what it does */
    const char *about;    /* whole lines */
    const char *examples; /* a line for each */
} CommandRow;

typedef struct {
    const char *name;
    char letter;
    const char *value; /* what the help calls it; NULL for a switch */
    size_t offset;     /* in Options */
    OptionGroup group;
    const char *help;
    const char *fallback; /* its value when the next word is not a file of this kind */
    bool repeats;
} OptionRow;

typedef VEC(const OptionRow) OptionRows;

const CommandRow *command_row(CommandKind command);
bool command_named(const char *name, CommandKind *out);

OptionRows option_rows(void);
/* `attached` receives the value in `--name=value` or `-jvalue`. */
const OptionRow *option_find(Arena *arena, const char *word, const char **attached);
