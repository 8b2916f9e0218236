#pragma once

#include "base/str.h"

/* The range of torch versions that a requirements.txt, pyproject.toml, setup.cfg, setup.py or
 * recipe states outright, or NULL. Requirements with a marker are passed over. */
const char *stated_torch_range(Arena *arena, const char *text);
