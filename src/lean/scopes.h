#pragma once

#include "lean/outline.h"

/* Works out where each declaration is found and where it looks, given the file's inline
 * namespaces, using directives and aliases. Their order in the file is ignored, so more is found.
 */
void scopes_settle(const Tokens *tokens, Outline outline);
