#pragma once

#include "format/node.h"

/* `file` names the text in locations. Anchors and merge keys are expanded. */
bool yaml_parse(Arena *arena, const char *file, const char *text, Node *out, Diagnostics *diags);
const char *yaml_render(Arena *arena, const Node *root);
