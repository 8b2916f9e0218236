/* Starts a project's backend under a toolchain that it accepts. */
#pragma once

#include "build/configure.h"

/* Sets the variables of a recipe that follow from the toolchain and from the tree that is built. */
void set_variables(const Session *session, const Project *project, Configured *configured);

/* Runs it to its first stop with the toolchain as it is. */
bool start_backend(const Session *session, const Request *request, const Prepared *prepared,
                   Configured *configured);

/* The same, but if it refuses the toolkit, another one is tried. */
bool start_with_fitting_toolkit(const Session *session, const Request *request,
                                const Prepared *prepared, Configured *configured);
