#include "os/budget.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_SHARES = 1024, WAIT_MICROSECONDS = 20000 };

typedef struct Share {
    int pid; /* 0 when the place is free */
    bool running;
    int borrowed; /* cores */
    uint64_t ticket, reserved, used;
} Share;

typedef struct Ledger {
    uint64_t bytes, last_ticket;
    int cores;
    int compiles_left; /* 0 when nobody knows */
    Share shares[MAX_SHARES];
} Ledger;

/* What the other edges hold, and who came before and after. */
typedef struct {
    uint64_t claimed, used;
    int running, borrowed, waiting, waiting_ahead, running_behind;
} Others;

static Ledger *map_ledger(int file) {
    void *memory = mmap(NULL, sizeof(Ledger), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

const char *budget_create(Arena *arena, uint64_t bytes, int cores) {
    int file = (int)syscall(SYS_memfd_create, "extbuild-budget", 0); /* glibc 2.17 has no wrapper */
    Ledger *ledger = file >= 0 && ftruncate(file, sizeof(Ledger)) == 0 ? map_ledger(file) : NULL;
    if (!ledger) {
        if (file >= 0)
            close(file);
        return NULL;
    }
    /* The rest is for Ninja, and for what compilers take between two looks at them. */
    ledger->bytes = bytes - bytes / 8;
    ledger->cores = cores;
    munmap(ledger, sizeof(Ledger));
    return str_fmt(arena, "/proc/%d/fd/%d", (int)getpid(), file);
}

static Budget open_budget(const char *path) {
    int file = open(str_or(path, ""), O_RDWR | O_CLOEXEC);
    bool is_ours = file >= 0 && lseek(file, 0, SEEK_END) == sizeof(Ledger);
    return (Budget){file, is_ours ? map_ledger(file) : NULL};
}

Budget budget_join(void) {
    return open_budget(getenv(BUDGET_VARIABLE));
}

void budget_announce(const char *path, int compiles_left) {
    Budget budget = open_budget(path);
    if (budget.ledger) {
        budget.ledger->compiles_left = compiles_left;
        munmap(budget.ledger, sizeof(Ledger));
    }
    if (budget.file >= 0)
        close(budget.file);
}

static void lock(const Budget *budget, int action) {
    while (lockf(budget->file, action, 0) != 0 && errno == EINTR)
        continue;
}

/* An edge that was killed leaves its share behind, so each is checked. */
static Others survey(const Budget *budget) {
    Others others = {0};
    for (Share *share = budget->ledger->shares; share < budget->ledger->shares + MAX_SHARES;
         share++) {
        if (share->pid && kill(share->pid, 0) != 0)
            *share = (Share){0};
        if (!share->pid || share == budget->share)
            continue;
        bool ahead = share->ticket < budget->share->ticket;
        others.waiting += !share->running;
        others.waiting_ahead += !share->running && ahead;
        if (!share->running)
            continue;
        others.running++;
        others.borrowed += share->borrowed;
        others.running_behind += !ahead;
        others.used += share->used;
        others.claimed += share->used > share->reserved ? share->used : share->reserved;
    }
    return others;
}

static bool try_to_start(Budget *budget, uint64_t bytes) {
    Ledger *ledger = budget->ledger;
    for (Share *share = ledger->shares; !budget->share && share < ledger->shares + MAX_SHARES;
         share++) {
        if (share->pid)
            continue;
        *share = (Share){getpid(), false, 0, ++ledger->last_ticket,
                         bytes < ledger->bytes ? bytes : ledger->bytes};
        budget->share = share;
    }
    if (!budget->share)
        return false;
    Others others = survey(budget);
    budget->share->running =
        !others.waiting_ahead &&
        (!others.running || others.claimed + budget->share->reserved <= ledger->bytes);
    return budget->share->running;
}

void budget_take(Budget *budget, uint64_t bytes) {
    budget_release(budget);
    for (bool started = !budget->ledger; !started;) {
        lock(budget, F_LOCK);
        started = try_to_start(budget, bytes);
        lock(budget, F_ULOCK);
        if (!started)
            usleep(WAIT_MICROSECONDS);
    }
}

bool budget_report(Budget *budget, uint64_t used) {
    if (!budget->share)
        return true;
    lock(budget, F_LOCK);
    budget->share->used = used;
    Others others = survey(budget);
    bool fits = others.used + used <= budget->ledger->bytes;
    lock(budget, F_ULOCK);
    return fits || !others.running || others.running_behind;
}

void budget_release(Budget *budget) {
    if (!budget->share)
        return;
    lock(budget, F_LOCK);
    *budget->share = (Share){0};
    lock(budget, F_ULOCK);
    budget->share = NULL;
}

static int idle_cores(const Budget *budget, const Others *others) {
    return budget->ledger->cores - others->running - others->borrowed - others->waiting - 1 -
           budget->share->borrowed;
}

static bool has_room(const Budget *budget, const Others *others, uint64_t more) {
    const Share *share = budget->share;
    uint64_t own = share->used > share->reserved ? share->used : share->reserved;
    return !others->waiting && others->claimed + own + more <= budget->ledger->bytes;
}

bool budget_borrow(Budget *budget, uint64_t bytes) {
    if (!budget->share)
        return false;
    lock(budget, F_LOCK);
    Others others = survey(budget);
    /* Between two compiles a core only seems idle. */
    bool lent = idle_cores(budget, &others) > 0 && has_room(budget, &others, bytes) &&
                budget->ledger->compiles_left <= others.running + 1;
    budget->share->borrowed += lent;
    budget->share->reserved += lent ? bytes : 0;
    lock(budget, F_ULOCK);
    return lent;
}

void budget_give_back(Budget *budget, uint64_t bytes) {
    lock(budget, F_LOCK);
    budget->share->borrowed--;
    budget->share->reserved -= bytes;
    lock(budget, F_ULOCK);
}

int budget_threads(Budget *budget) {
    if (!budget->share)
        return 1;
    lock(budget, F_LOCK);
    Others others = survey(budget);
    const Ledger *ledger = budget->ledger;
    bool is_ending = ledger->compiles_left && ledger->compiles_left <= 2 * ledger->cores;
    int threads = is_ending ? ledger->cores : 1 + idle_cores(budget, &others);
    bool fits = has_room(budget, &others, budget->share->reserved);
    lock(budget, F_ULOCK);
    return fits && threads > 1 ? threads : 1;
}
