#include "cli/help.h"

#include "cli/vocabulary.h"

#define EVERY_GROUP (~0U)

static void add_usage(Buffer *out, const CommandRow *command, bool is_first) {
    Arena *arena = out->arena;
    StrList forms = str_split(arena, command->usage, "\n");
    EACH (form, forms) {
        const char *heading = is_first && form == forms.items ? "usage:" : "";
        const char *purpose = str_after(*form, "\t");
        if (purpose)
            buffer_fmt(out, "%-6s extbuild %-30s %s\n", heading, str_until(arena, *form, "\t"),
                       purpose);
        else
            buffer_fmt(out, "%-6s extbuild %s\n", heading, *form);
    }
}

static void add_options(Buffer *out, unsigned groups) {
    Arena *arena = out->arena;
    OptionRows options = option_rows();
    buffer_add(out, "\noptions:\n");
    EACH (option, options) {
        if (!(option->group & groups))
            continue;
        const char *letter = option->letter ? str_fmt(arena, "-%c, ", option->letter) : "";
        buffer_fmt(out, "  %-21s  %s\n",
                   str_fmt(arena, "%s--%s %s", letter, option->name, str_or(option->value, "")),
                   option->help);
    }
    if (groups & GROUP_BUILD)
        buffer_add(
            out,
            "  --config-settings K=V  and pip's other options in READMEs are understood too\n");
}

static void add_examples(Buffer *out, const CommandRow *command) {
    StrList examples = str_split(out->arena, command->examples, "\n");
    EACH (example, examples)
        buffer_fmt(out, "  extbuild %s\n", *example);
}

const char *help_overview(Arena *arena) {
    Buffer out = {.arena = arena};
    buffer_add(&out, "extbuild builds, verifies and installs PyTorch C++/CUDA extensions.\n\n");
    for (CommandKind command = 0; command < COMMAND_COUNT; command++)
        add_usage(&out, command_row(command), command == 0);
    buffer_add(&out, "       extbuild help [COMMAND]                 the same as COMMAND --help\n\n"
                     "TARGET is a folder, a recipe, an archive, a wheel, an address, or a name\n"
                     "with an optional ==VERSION or @REF.\n");

    add_options(&out, EVERY_GROUP);
    buffer_add(&out,
               "\nvariables:\n"
               "  EXTBUILD_HOME          all state, safe to delete (default: ~/.cache/extbuild)\n"
               "  EXTBUILD_PATH          folders with recipes and rules of your own\n"
               "  EXTBUILD_CACHE_TOKEN   the bearer token for --cache-url\n"
               "  CUDA_HOME, CXX         preferences, passed over when they cannot work\n"
               "\nexit status:\n"
               "  0  done, or healthy\n"
               "  1  the build failed, or a check found a fault\n"
               "  2  wrong usage, or a bad recipe\n"
               "  3  no usable toolchain\n"
               "\nexamples:\n");
    for (CommandKind command = 0; command < COMMAND_COUNT; command++)
        add_examples(&out, command_row(command));
    return out.text;
}

const char *help_of_command(Arena *arena, CommandKind command) {
    const CommandRow *row = command_row(command);
    Buffer out = {.arena = arena};
    add_usage(&out, row, true);
    buffer_fmt(&out, "\n%s", row->about);
    add_options(&out, row->groups);
    if (row->examples)
        buffer_add(&out, "\nexamples:\n");
    add_examples(&out, row);
    return out.text;
}
