#include "verify/kernels.h"

#include "format/elf.h"

typedef struct {
    Arena *arena;
    DeviceImages images;
} Reading;

static void read_images(void *context, const unsigned char *bytes, size_t size) {
    Reading *reading = context;
    reading->images = fatbin_images(reading->arena, bytes, size);
}

DeviceImages kernels_in(Arena *arena, const char *path) {
    Reading reading = {arena};
    elf_view_section(path, ".nv_fatbin", read_images, &reading);
    return reading.images;
}

const char *kernels_title(Arena *arena, DeviceImages images) {
    StrList names = {0};
    EACH (image, images)
        strs_add_new(arena, &names,
                     str_fmt(arena, "%s_%d%s", image->ptx ? "compute" : "sm", image->sm,
                             image->specific ? "a" : ""));
    return str_or(strs_join(arena, names, ", "), "no device code");
}
