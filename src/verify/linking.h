#pragma once

#include "verify/links.h"
#include "verify/verify.h"

bool links_to_torch(const Rules *rules, const ElfFile *file);
/* Whether it uses only torch's C interface, which is the same in later releases. */
bool uses_stable_abi(const Rules *rules, const ElfFile *file);
/* Whether it uses that interface without linking any library of torch. */
bool borrows_stable_abi(const Rules *rules, const ElfFile *file);

/* Why a module with these links would not load, the first cause first. */
FindingList linking_findings(Verifier *verifier, Library *module, Links links);
