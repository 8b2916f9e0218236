#pragma once

#include "lean/outline.h"

/* Keeps the project's declarations, and each one of a library that kept code could
 * reach. It goes by names alone, so all overloads of a function stay or go together. */
void reach_mark(const Tokens *tokens, Outline outline);
