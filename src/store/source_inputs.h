/* The part of a recorder that deals with the project's own files, in a copy or in the real tree. */
#pragma once

#include "store/recorder.h"

/* `name` starts with "source:". */
void source_inputs_add_read(Recorder *recorder, const Read *read, const char *name);

/* What a build made in the real tree is part of its result, and must stay as it is. Call this
 * before the reads of the same log. */
void source_inputs_add_written(Recorder *recorder, const ReadLog *log);

/* Gives the manifest a flaw if somebody else edited the real tree during the build, and takes it
 * back once a log shows that the build did. */
void source_inputs_judge_edits(Recorder *recorder);
