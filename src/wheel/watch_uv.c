#include "wheel/watch_uv.h"

#include "os/fs.h"
#include "os/packages.h"
#include "os/process.h"
#include "wheel/unobserved.h"
#include "wheel/watch_changes.h"

static bool has_option(StrList command, const char *option) {
    EACH (word, command) {
        bool has_value = str_starts(*word, option) && (*word)[strlen(option)] == '=';
        if (str_eq(*word, option) || has_value)
            return true;
    }
    return false;
}

/* The place of the word that makes this command change an environment, or 0. */
static size_t changing_verb(Arena *arena, StrList command) {
    StrList harmless =
        STRS(arena, "--dry-run", "--check", "--help", "-h", "--target", "--prefix", "--no-sync");
    EACH (option, harmless)
        if (has_option(command, *option))
            return 0;

    StrList verbs = STRS(arena, "install", "uninstall", "sync", "add", "remove", "version");
    for (size_t i = 1; i < command.count; i++)
        if (strs_has(verbs, command.items[i]))
            return i;
    return 0;
}

int watch_uv(StrList command, Diagnostics *diags) {
    Arena *arena = diags->arena;
    bool is_prepared = command.count && str_eq(command.items[0], PREPARED_OPTION);
    if (is_prepared)
        command = strs_skip(arena, command, 1);
    if (!command.count)
        return STATUS_USAGE;

    process_end_with_parent();
    Journal journal;
    size_t verb = changing_verb(arena, command);
    if (!verb || !journal_current(arena, &journal))
        return process_run_in_view(arena, &(Command){.argv = command});

    int writing = journal_join_writers(&journal), status;
    if (observe_changes_possible())
        status = watch_changes(&journal, command, diags);
    else if (is_prepared)
        status = unobserved_run_prepared(&journal, command, diags);
    else
        status = unobserved_run(&journal, command, verb, diags);
    fs_unlock(writing);
    return status;
}
