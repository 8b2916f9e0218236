#pragma once

#include "format/schema.h"

/* The JSON files that extbuild keeps for itself. */

/* A file that is missing or spoilt gives false, and a `record` of zeros. */
bool document_recall(Arena *arena, const char *path, const Schema *schema, void *record);
bool document_save(const char *path, const Schema *schema, const void *record, Diagnostics *diags);
