/* Whether the packages that an installer has brought into the environment work there. */
#pragma once

#include "build/environment.h"
#include "build/request.h"
#include "wheel/transaction.h"

typedef struct {
    const Transaction *transaction; /* that has brought them */
    const Request *pattern;         /* for a rebuild */
    StrList unfit;                  /* the canonical names of those known to be for another torch */

    bool is_judged;          /* the check has come to its end */
    StrList rebuilt, broken; /* canonical names */
} Arrivals;

/* Examines them as doctor does, or all packages if torch is among them, builds again what is
 * broken, and imports them. Each that stays broken is a problem. The session must have none yet. */
bool arrivals_judge(const Session *session, Arrivals *arrivals);
