/* What shapes a result and is known before anything runs, as named fields. The store, the team
 * cache, the install record, and the folders of objects, verdicts and JIT builds all start from
 * key_for_target. A key finds candidates; for a wheel, its manifest then confirms one. */
#pragma once

#include "recipe/select.h"
#include "resolve/cpu.h"
#include "resolve/resolve.h"

typedef struct {
    Arena *arena;
    PairList fields; /* each name, with a hash of its value */
} Key;

/* extbuild's own code and rules, the Python and torch, the libraries that they load, and the
 * variables that compilers read. No path that differs between two environments is in it. */
Key key_for_target(Arena *arena, const Facts *facts, const Rules *rules);

/* A NULL value differs from every text. */
void key_add(Key *key, const char *name, const char *value);
/* One that holds a secret gives a key that only this home can make again. */
void key_add_variables(Key *key, StrList names);
/* The recipe, its features, and the scripts in `folder` that would build it. */
void key_add_project(Key *key, const Recipe *recipe, FeatureList features, const char *folder);
/* The tools, where they lie on this machine. */
void key_add_tools(Key *key, const Toolchain *toolchain);

const char *key_hash(const Key *key);

/* The toolchain and its GPUs in words, the same on every machine that has them. It is no field of
 * a wheel's key, since setup.py has a say in it. */
const char *toolchain_identity(Arena *arena, const Facts *facts, const Toolchain *toolchain);
