/* A wheel as a TARGET. Nothing is built, and it passes the checks of a build before it goes in. */
#pragma once

#include "build/artifact.h"

/* Gives the project's wheel as an artifact whose files have been checked, or refuses it. */
bool given_wheel_take(const Session *session, const Request *request, const Prepared *prepared,
                      const char *work, Artifact *out);
