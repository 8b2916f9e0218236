/* All that one build read, with the state that each thing was in. */
#pragma once

#include "os/mirror.h"
#include "store/content.h"
#include "store/key.h"

/* The values are the letters in a manifest's text. */
typedef enum {
    INPUT_FIELD = 'k',    /* of the key, so that a difference can be named */
    INPUT_VARIABLE = 'v', /* or all that match a pattern */
    INPUT_MODULE = 'm',   /* that setup.py imported, or tried to */
    INPUT_PROGRAM = 'x',  /* as PATH leads to it */
    INPUT_COMMIT = 'g',
    INPUT_INDEX = 'i',    /* what git has staged */
    INPUT_PATTERN = 'p',  /* the names that match it */
    INPUT_PLACE = 'a',    /* where a folder is, for a result that holds its path */
    INPUT_PRESENCE = 'e', /* whether a path is there, and what kind of thing it is */
    INPUT_PATH = ACCESS_LOOK,
    INPUT_FOLDER = ACCESS_LIST,
    INPUT_FILE = ACCESS_READ,
} InputKind;

typedef struct {
    InputKind kind;
    const char *name, *state;
    const char *stamp; /* of a file on this machine; while it holds, the file is not read again */
} Input;

typedef struct {
    VEC(Input) inputs;
    const char *flaw; /* why it cannot vouch for its build, or NULL */
} Manifest;

/* This machine and this source, against which the names in a manifest are read. */
typedef struct {
    Arena *arena;
    const Facts *facts;
    const InputSettings *settings;
    const Key *key;
    PairList roots;  /* the label that stands for each folder in a name */
    PairList places; /* each way of writing a folder that a result may hold, by its title */
    StrMap states;   /* known so far, by kind and name */
    InstalledHashes installed;
} Surroundings;

Surroundings surroundings_of(const Key *key, const Facts *facts, const Rules *rules,
                             const char *source);
/* Enough for the inputs that are named by absolute paths. */
Surroundings surroundings_of_files(Arena *arena, const InputSettings *settings);
const char *surroundings_path(const Surroundings *here, const char *name);
/* Asks the target Python about all of them at once. `helpers` are folders that we supplied. */
void surroundings_learn_modules(Surroundings *here, StrList names, StrList helpers);
/* Fills in the state and the stamp that the input has now. */
Input input_now(Surroundings *here, InputKind kind, const char *name);
/* What the states of a folder and of a pattern are made from. */
StrList listed_names(const Surroundings *here, const char *name);
StrList pattern_matches(const Surroundings *here, const char *name);

/* Says what differs now, or returns NULL and brings the stamps up to date. */
const char *manifest_objection(Manifest *manifest, Surroundings *here);

/* Adds a file that has just been installed below `site`. */
void manifest_add_installed(Arena *arena, Manifest *manifest, const char *site, const char *file);

const char *manifest_render(Arena *arena, const Manifest *manifest, bool with_stamps);
/* A text that is NULL, cut short or spoilt gives a manifest with a flaw. */
Manifest manifest_parse(Arena *arena, const char *text);
