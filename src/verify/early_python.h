/* The Python that is to try a package can import torch while the package is still being made. */
#pragma once

#include "format/facts.h"
#include "format/node.h"

typedef struct {
    int pid;           /* 0 when there is none */
    int requests;      /* the socket on which it waits for its trials */
    const char *stamp; /* of site-packages, when it started */
    const char *answer_file;
} EarlyPython;

/* It runs in `work`, where it also leaves its answer. */
EarlyPython early_python_start(Arena *arena, const Facts *facts, const char *work);

/* Has it run the trials of `request`. False if there is none, or if a package has come or gone
 * since it started. The caller then starts a Python of its own. */
bool early_python_ask(Arena *arena, EarlyPython *early, const Facts *facts, const Node *request,
                      Node *answer);

void early_python_end(EarlyPython *early);
