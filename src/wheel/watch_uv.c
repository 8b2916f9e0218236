#include "wheel/watch_uv.h"

#include "os/fs.h"
#include "os/process.h"
#include "wheel/bystanders.h"
#include "wheel/listing.h"

#include <stdio.h>
#include <stdlib.h>

/* Only uv's words tell this from a plan that we cannot read. */
#define NO_CHANGES "Would make no changes"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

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

/* A dry run would use up what comes through a pipe. */
static bool reads_a_stream(StrList command) {
    EACH (word, command) {
        bool is_input = str_eq(*word, "-") || str_eq(*word, "-r-") || str_ends(*word, "=-");
        if (is_input || str_has(*word, "/dev/stdin") || str_has(*word, "/dev/fd/"))
            return true;
    }
    return false;
}

static Outcome dry_run(Arena *arena, StrList command, size_t verb) {
    Command run = {.merge_errors = true};
    for (size_t i = 0; i < command.count; i++) {
        const char *word = command.items[i];
        bool hides_plan = str_eq(word, "--quiet") || str_eq(word, "-q") || str_eq(word, "-qq");
        if (!hides_plan)
            PUSH(arena, run.argv, word);
        if (i == verb)
            PUSH(arena, run.argv, "--dry-run");
    }
    PUSH(arena, run.env, (Pair){"NO_COLOR", "1"});
    return process_run(arena, &run);
}

/* Each line of the plan is like " + name==1.0" or " - name @ address". */
static StrList planned_names(Arena *arena, const char *plan) {
    StrList lines = str_split(arena, plan, "\r\n"), names = {0};
    EACH (line, lines) {
        if (!str_glob(*line, " [-+~] *"))
            continue;

        const char *name = *line + strlen(" + ");
        size_t length = strspn(name, NAME_LETTERS);
        if (!length || !strchr("= ", name[length]))
            return STRS(arena, EVERY_PACKAGE);
        strs_add_new(arena, &names, str_canonical_name(arena, str_slice(arena, name, length)));
    }

    if (!names.count && !str_has(plan, NO_CHANGES))
        return STRS(arena, EVERY_PACKAGE);
    return names;
}

static int run_uv(Arena *arena, StrList command) {
    return process_run_in_view(arena, &(Command){.argv = command});
}

static int run_with_plan(const Journal *journal, StrList command, StrList names,
                         Diagnostics *diags) {
    Arena *arena = diags->arena;
    Snapshot before = snapshot_of(arena, &journal->layout);
    if (!journal_keep_packages(journal, names, diags))
        return STATUS_FAILED;
    if (!journal_keep_copies(journal, bystanders_files(arena, before, names), diags))
        return STATUS_FAILED;
    const char *listing = listing_start(journal, diags);
    if (!listing)
        return STATUS_FAILED;

    int status = run_uv(arena, command);
    if (!fs_exists(listing)) /* uv has made the environment anew */
        return status;

    StrList arrived = snapshot_changes(arena, before, snapshot_of(arena, &journal->layout));
    NoteList notes = status == 0 ? listing_compare(arena, journal, listing, arrived)
                                 : listing_compare_unfinished(arena, journal, listing);
    if (!journal_append(journal, notes, diags) || !fs_remove(listing, diags))
        return STATUS_FAILED;
    return status;
}

static int run_in_transaction(const Journal *journal, StrList command, size_t verb,
                              Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (reads_a_stream(command))
        return run_with_plan(journal, command, STRS(arena, EVERY_PACKAGE), diags);

    Outcome plan = dry_run(arena, command, verb);
    bool knows_dry_run = !str_has(plan.output, "--dry-run");
    if (!plan.ok && knows_dry_run) {
        fputs(plan.output, stderr);
        return plan.status;
    }

    StrList names = planned_names(arena, plan.output);
    if (!names.count)
        return run_uv(arena, command);
    return run_with_plan(journal, command, names, diags);
}

int watch_uv(StrList command, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!command.count)
        return STATUS_USAGE;

    process_end_with_parent();
    Journal journal;
    size_t verb = changing_verb(arena, command);
    if (!verb || !journal_current(arena, &journal))
        return run_uv(arena, command);

    int writing = journal_join_writers(&journal);
    int status = run_in_transaction(&journal, command, verb, diags);
    fs_unlock(writing);
    return status;
}
