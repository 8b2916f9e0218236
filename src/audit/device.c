/* Any differing byte is a difference, but for the note in which ptxas lists its own options. The
 * rest only looks for the kernel to name. */
#include "audit/device.h"

#include "format/fatbin.h"
#include "os/demangle.h"

#include <gelf.h>

#define OPTIONS_NOTE ".note.nv.tkinfo"

typedef struct {
    const char *name;
    const Elf_Data *code;
} Function;
typedef VEC(Function) FunctionList;

static bool same_bytes(const void *a, size_t a_size, const void *b, size_t b_size) {
    return a_size == b_size && (!a_size || memcmp(a, b, a_size) == 0);
}

/* A cubin is an ELF file with a section for each function. */
static FunctionList functions_in(Arena *arena, Elf *cubin) {
    FunctionList functions = {0};
    size_t names = 0;
    elf_getshdrstrndx(cubin, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(cubin, section));) {
        GElf_Shdr header;
        const Elf_Data *code = gelf_getshdr(section, &header) ? elf_rawdata(section, NULL) : NULL;
        const char *name = code && code->d_buf ? elf_strptr(cubin, names, header.sh_name) : NULL;
        if (name && str_starts(name, ".text."))
            PUSH(arena, functions, (Function){str_copy(arena, name + strlen(".text.")), code});
    }
    return functions;
}

/* The first of `these` that `those` lack, or have with other code. */
static const char *odd_function(Arena *arena, FunctionList these, FunctionList those) {
    StrMap named = {.arena = arena};
    EACH (function, those)
        map_put(&named, function->name, function->code);
    EACH (function, these) {
        const Elf_Data *code = function->code, *other = map_get(&named, function->name);
        if (!other || !same_bytes(code->d_buf, code->d_size, other->d_buf, other->d_size))
            return function->name;
    }
    return NULL;
}

static Elf *open_cubin(Arena *arena, const DevicePayload *payload) {
    char *aligned = arena_alloc(arena, payload->size + 1);
    return elf_memory(memcpy(aligned, payload->bytes, payload->size), payload->size);
}

static const char *odd_in_cubins(Arena *arena, const DevicePayload *lean,
                                 const DevicePayload *exact) {
    Elf *first = open_cubin(arena, lean), *second = open_cubin(arena, exact);
    FunctionList ours = functions_in(arena, first), theirs = functions_in(arena, second);
    const char *name = str_or(odd_function(arena, theirs, ours), odd_function(arena, ours, theirs));
    elf_end(first);
    elf_end(second);
    return name;
}

static bool same_section(Elf_Scn *ours, Elf_Scn *theirs, const char *name) {
    GElf_Shdr a, b;
    if (!gelf_getshdr(ours, &a) || !gelf_getshdr(theirs, &b))
        return false;
    if (str_eq(name, OPTIONS_NOTE))
        return a.sh_name == b.sh_name;

    const Elf_Data *first = elf_rawdata(ours, NULL), *second = elf_rawdata(theirs, NULL);
    a.sh_offset = b.sh_offset;
    return memcmp(&a, &b, sizeof a) == 0 &&
           (a.sh_type == SHT_NOBITS || !a.sh_size ||
            (first && second &&
             same_bytes(first->d_buf, first->d_size, second->d_buf, second->d_size)));
}

static bool same_but_for_note(Arena *arena, const DevicePayload *lean, const DevicePayload *exact) {
    Elf *first = open_cubin(arena, lean), *second = open_cubin(arena, exact);
    size_t count = 0, other_count = 0, names = 0;
    bool same = elf_getshdrnum(first, &count) == 0 && elf_getshdrnum(second, &other_count) == 0 &&
                elf_getshdrstrndx(first, &names) == 0 && count && count == other_count;
    for (size_t i = 1; same && i < count; i++) {
        Elf_Scn *section = elf_getscn(first, i);
        GElf_Shdr header;
        same =
            gelf_getshdr(section, &header) &&
            same_section(section, elf_getscn(second, i), elf_strptr(first, names, header.sh_name));
    }
    elf_end(first);
    elf_end(second);
    return same;
}

/* The last kernel that begins before the texts part. */
static const char *odd_in_ptx(Arena *arena, const DevicePayload *lean, const DevicePayload *exact) {
    size_t same = 0;
    while (same < lean->size && same < exact->size && lean->bytes[same] == exact->bytes[same])
        same++;

    const char *text = str_slice(arena, (const char *)exact->bytes, exact->size), *name = NULL;
    for (const char *at = text; (at = strstr(at, ".entry ")) && at < text + same; at++)
        name = at + strlen(".entry ");
    return name ? str_until(arena, name, "(") : NULL;
}

static const char *payload_difference(Arena *arena, const DevicePayload *lean,
                                      const DevicePayload *exact) {
    DeviceImage image = exact->image;
    const char *symbol = (image.ptx ? odd_in_ptx : odd_in_cubins)(arena, lean, exact);
    const char *target = str_fmt(arena, "%s_%d%.1s", image.ptx ? "compute" : "sm", image.sm,
                                 (char[]){image.suffix, 0});
    if (!symbol)
        return str_fmt(arena, "the device data for %s differs, though no kernel's code does",
                       target);
    return str_fmt(arena, "`%s` has other device code for %s", demangle(arena, symbol), target);
}

const char *device_difference(Arena *arena, const Piece *lean, const Piece *exact) {
    if (!lean->bytes || !exact->bytes)
        return "the device code could not be read";
    if (same_bytes(lean->bytes, lean->size, exact->bytes, exact->size))
        return NULL;

    DevicePayloads ours = fatbin_payloads(arena, lean->bytes, lean->size);
    DevicePayloads theirs = fatbin_payloads(arena, exact->bytes, exact->size);
    bool explained = false;
    for (size_t i = 0; i < ours.count && i < theirs.count; i++) {
        const DevicePayload *a = &ours.items[i], *b = &theirs.items[i];
        if (same_bytes(a->bytes, a->size, b->bytes, b->size))
            continue;
        if (!same_but_for_note(arena, a, b))
            return payload_difference(arena, a, b);
        explained = true;
    }
    return explained && ours.count == theirs.count ? NULL : "the device code differs";
}
