/* Every file with bindings compiles the same few large functions of pybind11, its runtime. They can
 * be cut out of such a file, and compiled once. */
#pragma once

#include "lean/outline.h"

/* Gives the role to each declaration of those functions. Returns whether one has a body. */
bool runtime_mark(Outline outline, const BindingSettings *settings, RuntimeRole role);
/* Whether the project's code binds a function, and leaves the runtime's meaning as it is. */
bool runtime_suits_project(Outline outline, const BindingSettings *settings);

/* The `{` of a function's body, or NULL. */
const Token *function_body(const Declaration *function);
