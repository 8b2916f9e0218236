/* Makes a new artifact's manifest in the background, while the artifact is packed and tried. */
#pragma once

#include "build/serving.h"

/* `started` is when the build began to read its inputs. */
void recording_start(const Session *session, const Serving *serving, const Key *key,
                     struct timespec started);

/* Puts the manifest into the artifact's entry, if one is being made. Call it before anything that
 * the build may have read is changed. */
void recording_finish(Arena *arena, Artifact *artifact);
