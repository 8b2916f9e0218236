/* The install record of a wheel that goes to pip or uv. It cannot travel inside the wheel, which
 * may be published, since it has this machine's variables. So it waits in the home, under the
 * checksums of the wheel's files, and is found again by those of an install. */
#pragma once

#include "store/entry.h"

/* `dist_info` is that of the wheel, as it was packed. */
void waiting_record_keep(Arena *arena, const Entry *record, const char *dist_info);

/* The record of an installed package: its own, or else one that waits. NULL if it has none. */
const Entry *record_of_install(Arena *arena, const char *dist_info);

/* Gives an installed package the record that waits for it, which then outlives the home. */
void waiting_record_attach(Arena *arena, const char *dist_info);
