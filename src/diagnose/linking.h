#pragma once

#include "diagnose/finding.h"

bool links_to_torch(const Rules *rules, const ElfFile *file);
/* Whether it uses only torch's C interface, which is the same in later releases. */
bool uses_stable_abi(const Rules *rules, const ElfFile *file);

/* Why the module would not load, the first cause first. */
FindingList diagnose_linking(Clinic *clinic, Library *module, StrList preloadable,
                             LibraryList shared);
