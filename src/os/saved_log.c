#include "os/saved_log.h"

#include "os/fs.h"

#include <fcntl.h>
#include <unistd.h>

bool saved_log_add(const char *log, const char *saved) {
    Arena scratch = {0};
    size_t size = 0;
    const char *lines = fs_read(&scratch, saved, &size);
    int file = lines ? open(log, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666) : -1;
    bool added = false;
    if (file >= 0) {
        /* One write keeps the lines whole where several compiles share the log. */
        added = write(file, lines, size) == (ssize_t)size;
        added = close(file) == 0 && added;
    }
    arena_free(&scratch);
    return added;
}
