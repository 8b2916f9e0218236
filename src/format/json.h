#pragma once

#include "format/node.h"

/* `file` names the text in locations. */
bool json_parse(Arena *arena, const char *file, const char *text, Node *out, Diagnostics *diags);
const char *json_quote(Arena *arena, const char *text);
/* Indented, with a final newline. */
const char *json_render(Arena *arena, const Node *root);
