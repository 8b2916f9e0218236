/* Holds a package against the torch that it says it was built for. Every symbol may still be there
 * while the classes behind them have changed, and then the first call crashes. */
#pragma once

#include "diagnose/examine.h"

/* Sets the diagnosis's label, and adds a finding for each module that it puts in doubt. */
void stale_check(const Environment *environment, Diagnosis *diagnosis);
