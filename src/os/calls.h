/* The system calls at which an observed process stops, and what their arguments say. */
#pragma once

#include "os/undo.h"

#include <stdint.h>

/* What a call means for the log of reads. */
typedef enum {
    EFFECT_NONE,    /* only the undo log cares */
    EFFECT_LOOKS,   /* whether the path is there */
    EFFECT_FOLLOWS, /* where a link leads */
    EFFECT_LISTS,
    EFFECT_READS,
    EFFECT_RUNS,
    EFFECT_OPENS, /* reads or writes, as its flags say */
    EFFECT_MAKES, /* or removes */
    EFFECT_MOVES,
    EFFECT_BINDS,
    EFFECT_SENDS, /* or connects */
    EFFECT_HIDES  /* from now on, paths may not mean what they seem to */
} Effect;

/* What a call does to one path. */
typedef struct {
    Effect effect;
    Change change;
    const char *path; /* absolute, with its links not yet followed */
    uint64_t flags;   /* of an open */
} Touch;

typedef struct {
    VEC(Touch) touches; /* rename and link have two */
    /* Of the socket that it sends to or binds: PEER_NETWORK, an absolute path, or "@" and an
     * abstract name. NULL for none. */
    const char *address;
    bool binds;
    uint64_t arguments; /* where those of a program to be run are, for calls_arguments */
    bool is_unknown;    /* it may touch something, and we cannot tell what */
} SystemCall;

/* The calls that cost a stop only where they are needed. */
typedef struct {
    bool following_links;
    bool changing_attributes;
} OptionalCalls;

/* Makes this process and its descendants stop for their tracer at each call of interest. */
bool calls_install_filter(OptionalCalls optional);

/* The call at which a traced process has stopped. It is empty if the process has been killed. */
SystemCall calls_read(Arena *arena, int pid);
/* The first few arguments of the program that the call runs, without its name. */
StrList calls_arguments(Arena *arena, int pid, const SystemCall *call);
