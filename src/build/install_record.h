/* What an install's record adds to the entry of its wheel: how to build the same thing again. */
#pragma once

#include "build/artifact.h"

Entry install_record_of(const Session *session, const Request *request, const Project *project,
                        const Artifact *artifact);

/* The inputs that show whether the project's source is still the same. */
Manifest install_record_sources(Arena *arena, const Manifest *all);
