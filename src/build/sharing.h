/* What a wheel for other machines says, beyond what an install does. */
#pragma once

#include "build/artifact.h"

/* Adds torch and CUDA to the version of `stage`, which is the artifact's, and has it require that
 * torch. */
bool sharing_label(const Session *session, const Request *request, const Artifact *artifact,
                   Stage *stage);
