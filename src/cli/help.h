/* The texts of --help. */
#pragma once

#include "cli/options.h"

const char *help_overview(Arena *arena);
const char *help_of_command(Arena *arena, CommandKind command);
