/* The installed packages that uv may overwrite without knowing it. Its plan names packages, but not
 * their files, and copying the whole environment would take too long. */
#pragma once

#include "wheel/installed.h"

/* The files that are worth a copy before the packages of these canonical names are installed: those
 * of packages with a related name, since variants of one project share their files, and those of
 * the smallest others, which cost next to nothing. */
StrList bystanders_files(Arena *arena, Snapshot installed, StrList arriving);
