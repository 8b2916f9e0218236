/* --matrix: one wheel of each target for each torch, CUDA and Python, in a folder that is a package
 * index. The builds share EXTBUILD_HOME, and so their device code. */
#pragma once

#include "build/build.h"

typedef struct {
    Session session; /* with the facts of its environment */
    BuildList builds;
} MatrixCell;
typedef VEC(MatrixCell) MatrixCells;

/* `axes` are as in "torch=2.11.0,2.14.1 python=3.11,3.12 cuda=12.8,13.0". */
bool matrix_build(const Session *session, StrList axes, RequestList requests, MatrixCells *out);
