#pragma once

#include "base/diag.h"

/* Whether the name ends like a tar or zip archive. */
bool is_archive_name(const char *name);

/* Unpacks a tar or zip archive into an empty `folder`. No entry can land outside it. */
bool unpack_archive(const char *path, const char *folder, Diagnostics *diags);

/* Zips `files`, given relative to `folder`, in that order and with a fixed time. */
bool write_zip(const char *path, const char *folder, StrList files, Diagnostics *diags);

/* Packs files, given as pairs of name and path, for speed and not for size. */
bool write_quick_tar(const char *path, PairList members);
