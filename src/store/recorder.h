/* Makes a manifest from what a build was seen to do. */
#pragma once

#include "store/manifest.h"
#include "store/tree_edits.h"

#include <time.h>

typedef struct {
    Surroundings here;
    PairList places;         /* each folder that has a label; those under "" are extbuild's own */
    const char *copy;        /* of the source, or NULL */
    struct timespec started; /* a source file that changed later may have been read before that */
    StrList program_folders; /* those of PATH, through no link */
    TreeEdits edits;         /* its `tree` is NULL unless the build ran in the source itself */
    const char *edit_flaw;   /* the flaw that those have given, which a later log may take back */
    StrList libraries;       /* the shared ones that the backend's own Python opened */
    StrMap seen;
    Manifest manifest;
} Recorder;

/* `levels` folders above the copy stand for those above the source. For a build in the source
 * itself, `copy` is its real path and `levels` is 0. Then add the logs only when the build has
 * ended, since what it wrote is recorded as it is at that time. */
Recorder recorder_start(Surroundings here, const char *copy, size_t levels,
                        struct timespec started);

/* Adds one input in its present state. False if it was there already. */
bool recorder_add(Recorder *recorder, InputKind kind, const char *name);
/* Gives the manifest the flaw that an input changed during the build. */
void recorder_note_change(Recorder *recorder, const char *path);

void recorder_add_log(Recorder *recorder, const char *log);
void recorder_add_variables(Recorder *recorder, StrList patterns);
void recorder_add_modules(Recorder *recorder, StrList names, StrList helpers);

/* For what extbuild reads itself: the names that match an absolute pattern, and with
 * `with_content`, all that is in and below them. */
void recorder_add_pattern(Recorder *recorder, const char *pattern, bool with_content);

/* A result that holds the path of the source, the environment or the like is only for that path.
 * `stage_folder` has the unpacked wheel. */
void recorder_pin_places(Recorder *recorder, const char *stage_folder);
