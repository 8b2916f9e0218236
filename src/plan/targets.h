/* The GPU code that a module or a foreign command gets, from the build's targets and the project's
 * own flags. docs/gpus.md has the rules. */
#pragma once

#include "plan/flags.h"
#include "resolve/arch.h"

/* The virtual architectures that nvcc's flags name: they decide which instructions the code may
 * use. `native` and `all` count as a plain one with the number 0. */
ArchList targets_named(Arena *arena, FlagList nvcc_flags);
/* Those that are among nvcc's own, which are `known`. */
ArchList targets_known(Arena *arena, ArchList targets, StrList known);

/* The newest of the plain ones that is not newer than `sm`, or NULL. */
const Arch *newest_plain_target(ArchList named, int sm);
/* Whether a project that names these has code for the GPU. One that names none has for all. */
bool targets_allow(const Rules *rules, ArchList named, int sm);

/* The build's targets that the project allows, with its `a` and `f` targets for the GPUs that those
 * run on. Beyond that it gets those for the GPUs in `needed`, but never one below its lowest. */
ArchList targets_for(Arena *arena, const Rules *rules, StrList known, const ArchChoice *build,
                     ArchList named, ArchList needed);
/* The build without the GPUs that are older than `sm`, unless none would be left. */
ArchChoice build_from_gpu(Arena *arena, ArchChoice build, int sm);
/* Whether some GPU of the build runs none of the targets. */
bool targets_leave_out_a_gpu(const Rules *rules, const ArchChoice *build, ArchList targets);
/* Says that a module or a file has other targets than the build. NULL if it has the same. */
const char *targets_note(Arena *arena, const char *subject, ArchList targets, ArchList of_build);

/* All that the flags name, each with the kinds of code that they ask for. */
ArchList targets_written(Arena *arena, FlagList nvcc_flags);
/* Just what the project's flags ask of an nvcc that knows `known`, if that runs on some GPU of
 * the build, and on each GPU here that is not below its lowest target. Otherwise none. */
ArchList targets_as_written(Arena *arena, const Rules *rules, StrList known,
                            const ArchChoice *build, FlagList nvcc_flags);

/* nvcc's options for them. */
StrList target_flags(Arena *arena, ArchList targets);
/* For one of the project's own options of ROLE_ARCHITECTURE. */
bool flag_names_target(Arena *arena, const Flag *flag, ArchList targets);
/* The PTX that such an option asks for and the targets lack, as "compute_90"; or NULL. */
const char *flag_lost_ptx(Arena *arena, const Flag *flag, ArchList targets);
