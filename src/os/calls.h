/* The system calls at which an observed process stops, and what their arguments say. */
#pragma once

#include "os/reads.h"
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
    const char *path;  /* absolute, with its links not yet followed */
    bool is_only_test; /* it looks whether the path is there, and learns nothing else */
    uint64_t flags;    /* of an open */
} Touch;

typedef struct SystemCall {
    VEC(Touch) touches; /* rename and link have two */
    /* Of the socket that it sends to or binds: PEER_NETWORK, an absolute path, or "@" and an
     * abstract name. NULL for none. */
    const char *address;
    bool binds;
    uint64_t arguments; /* where those of a program to be run are, for calls_arguments */
    Asks asks;
    bool is_unknown; /* it may touch something, and we cannot tell what */
} SystemCall;

/* The calls that cost a stop only where they are needed. */
typedef struct {
    bool following_links;
    bool changing_attributes;
    bool asking_time_or_chance;
} OptionalCalls;

/* Makes this process and its descendants stop for their tracer at each call of interest. */
bool calls_install_filter(OptionalCalls optional);

/* The same for only the calls that make, write, move or remove a path. */
bool calls_install_change_filter(void);
/* Makes them wait for a listener instead: at the calls that change a file or run a program, and
 * `with_reads` at those that read or look too. Returns the descriptor on which to listen, or -1.
 * That can be sent on the socket `channel` without waiting. */
int calls_install_listening_filter(bool with_reads, int channel);

struct seccomp_data;
/* The call of which a listener has been told. */
SystemCall calls_of_notification(Arena *arena, int pid, const struct seccomp_data *data);
/* The call at which a traced process has stopped. It is empty if the process has been killed. */
SystemCall calls_read(Arena *arena, int pid);
/* The first few arguments of the program that the call runs, without its name. */
StrList calls_arguments(Arena *arena, int pid, const SystemCall *call);

/* Up to a page of another process's memory, and a NUL. What is not mapped reads as zeros. Returns
 * NULL when we may not look. */
void *calls_memory_at(Arena *arena, int pid, uint64_t address, size_t size);
/* For a fork of this process. */
bool calls_can_read_memory_of(Arena *arena, int pid);
/* Of a traced process that has stopped; 0 for one of another ABI. */
uint64_t calls_stack_pointer(int pid);
