/* The last step of doctor --fix: whether each package that extbuild made now imports. */
#pragma once

#include "diagnose/examine.h"

/* Adds a finding to each sound one that does not: a fault if a compiled module is to blame, and
 * otherwise a FINDING_PACKAGE_IMPORT. False only if Python does not start. */
bool import_diagnosed(const Verifier *verifier, DiagnosisList diagnoses, Diagnostics *diags);
