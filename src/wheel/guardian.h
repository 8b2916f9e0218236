/* A second process that stands by while a transaction is open, and rolls it back if this process is
 * ended by a signal. After SIGINT, SIGTERM or SIGHUP we wait for that, and end afterwards. After
 * SIGKILL it does so alone. A second one may be started and dismissed while the first stands by,
 * and then comes to the rescue first. */
#pragma once

#include <stdbool.h>

typedef struct {
    void (*tick)(void *context);   /* optional; is called about ten times a second */
    void (*rescue)(void *context); /* is called once, when this process ends */
    void *context;
    int lock; /* the one open file that it keeps */
} Guardian;

/* False, with errno set, if no process can be started. */
bool guardian_start(const Guardian *guardian);
void guardian_dismiss(void);

/* A signal that comes between these two takes effect at the second. They may be nested. */
void guardian_hold_signals(void);
void guardian_release_signals(void);
