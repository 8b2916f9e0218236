#include "audit/audit.h"

#include "audit/device.h"
#include "audit/pieces.h"
#include "os/demangle.h"
#include "os/fs.h"

#define DEVICE_SECTIONS "*nv_*fatbin"

typedef struct {
    Piece *lean;
    const Piece *exact;
    const char *title; /* of the nearest piece that has a name worth showing */
} Twins;

typedef struct {
    Arena *arena;
    Object lean, exact;
    VEC(Twins) waiting;
    StrMap paired;                   /* by the addresses of both */
    bool only_function_bytes_differ; /* in the difference that was found */
} Audit;

static const char *shown(Arena *arena, const char *symbol) {
    return str_fmt(arena, "`%s`", demangle(arena, symbol));
}

static const char *title_of(Arena *arena, const Piece *piece, const char *user) {
    if (str_starts(piece->name, ".init_array") || str_has(piece->name, "_GLOBAL__sub_I") ||
        str_has(piece->name, "__static_initialization") || str_starts(piece->name, "__cxx_global"))
        return "the list of initialisers";
    return *piece->name == '.' && user ? user : shown(arena, piece->name);
}

static void pair(Audit *audit, Piece *lean, const Piece *exact, const char *user) {
    const char *key = str_fmt(audit->arena, "%p %p", (void *)lean, (const void *)exact);
    if (map_has(&audit->paired, key))
        return;
    map_add(&audit->paired, key);
    lean->twin = exact;
    PUSH(audit->arena, audit->waiting, (Twins){lean, exact, title_of(audit->arena, lean, user)});
}

/* Zeros at the end are padding, which depends on what follows. */
static uint64_t content_size(const Piece *piece) {
    uint64_t size = piece->size;
    if (!piece->is_constant)
        return size;
    while (size && (!piece->bytes || !piece->bytes[size - 1]))
        size--;
    return size;
}

static bool same_bytes(const Piece *a, const Piece *b) {
    uint64_t size = content_size(a);
    if (size != content_size(b) || !a->bytes != !b->bytes)
        return false;
    return !a->bytes || memcmp(a->bytes, b->bytes, size) == 0;
}

static const char *target_of(Arena *arena, const Reference *reference) {
    if (!reference)
        return "nothing more";
    const char *name = reference->symbol ? reference->symbol : reference->target->name;
    return *name == '.' ? "a constant" : shown(arena, name);
}

static bool same_target(Arena *arena, const Reference *a, const Reference *b) {
    if (!a->symbol != !b->symbol)
        return false;
    /* A constructor has several symbols, for which a compiler emits one copy or several. */
    if (a->symbol)
        return str_eq(a->symbol, b->symbol) ||
               (a->target && b->target &&
                str_eq(demangle(arena, a->symbol), demangle(arena, b->symbol)));

    /* What cannot change may stand for several equal ones on the other side. A variable may not. */
    const Piece *target = a->target;
    return !target->twin || target->twin == b->target || !target->is_writable;
}

static const char *twins_difference(Audit *audit, Twins twins) {
    Arena *arena = audit->arena;
    const Piece *lean = twins.lean, *exact = twins.exact;
    if (str_glob(lean->name, DEVICE_SECTIONS))
        return device_difference(arena, lean, exact);

    /* Another callee says more than other bytes do, so those come last. */
    bool same = same_bytes(lean, exact);
    for (size_t i = 0; i < lean->references.count || i < exact->references.count; i++) {
        const Reference *a = i < lean->references.count ? &lean->references.items[i] : NULL;
        const Reference *b = i < exact->references.count ? &exact->references.items[i] : NULL;
        if (!a || !b || !same_target(arena, a, b))
            return str_fmt(arena, "%s uses %s on the fast path, and %s in full", twins.title,
                           target_of(arena, a), target_of(arena, b));

        same &= a->offset == b->offset && a->type == b->type && a->addend == b->addend;
        if (a->target && b->target)
            pair(audit, a->target, b->target, twins.title);
    }
    if (same)
        return NULL;
    audit->only_function_bytes_differ = lean->is_code;
    return str_fmt(arena, "%s has other %s", twins.title, lean->is_code ? "code" : "data");
}

static void mark_from(Arena *arena, Piece *first) {
    PieceList waiting = {0};
    PUSH(arena, waiting, first);
    while (waiting.count) {
        Piece *piece = waiting.items[--waiting.count];
        EACH (reference, piece->references)
            if (reference->target && !reference->target->marked) {
                reference->target->marked = true;
                PUSH(arena, waiting, reference->target);
            }
    }
}

/* Without optimisation, compilers also emit the static functions that nothing calls, and each
 * inline function behind those. Such a one need not be in the other object. */
static void mark_what_local_code_uses(Arena *arena, const Object *object) {
    EACH (piece, object->pieces)
        if (!(*piece)->is_global)
            mark_from(arena, *piece);
}

/* A destructor comes in several forms at once, and nothing refers to an abstract class's deleting
 * one. Returns whether it marked any. */
static bool mark_other_forms(Arena *arena, const Object *object) {
    StrMap spellings = {.arena = arena};
    EACH (export, object->exports)
        if (export->piece->marked)
            map_add(&spellings, demangle(arena, export->name));

    bool found = false;
    EACH (export, object->exports)
        if (!export->piece->marked && map_has(&spellings, demangle(arena, export->name))) {
            found = export->piece->marked = true;
            mark_from(arena, export->piece);
        }
    return found;
}

static const char *lone_export(Arena *arena, const Object *object, const Object *other) {
    StrMap spellings = {.arena = arena};
    EACH (export, other->exports)
        map_add(&spellings, demangle(arena, export->name));
    mark_what_local_code_uses(arena, object);
    while (mark_other_forms(arena, object))
        continue;

    EACH (export, object->exports) {
        if (map_has(&other->export_named, export->name))
            continue;
        /* It may be one more symbol of a constructor that both have. */
        if (!export->is_weak ||
            !(export->piece->marked || map_has(&spellings, demangle(arena, export->name))))
            return shown(arena, export->name);
    }
    return NULL;
}

static const char *symbols_difference(Audit *audit) {
    Arena *arena = audit->arena;
    const char *lost = lone_export(arena, &audit->exact, &audit->lean);
    if (lost)
        return str_fmt(arena, "the fast path lacks %s", lost);
    const char *gained = lone_export(arena, &audit->lean, &audit->exact);
    return gained ? str_fmt(arena, "only the fast path has %s", gained) : NULL;
}

static const char *pair_exports(Audit *audit) {
    EACH (export, audit->lean.exports) {
        const Export *other = map_get(&audit->exact.export_named, export->name);
        if (!other)
            continue;
        if (export->kind != other->kind || export->visibility != other->visibility ||
            export->offset != other->offset)
            return str_fmt(audit->arena, "%s has another linkage",
                           shown(audit->arena, export->name));
        pair(audit, export->piece, other->piece, NULL);
    }
    return NULL;
}

static const char *pair_unnamed_roots(Audit *audit) {
    PieceList lean = audit->lean.unnamed_roots, exact = audit->exact.unnamed_roots;
    EACH (root, exact) {
        Piece *found = NULL;
        EACH (other, lean)
            if (!found && !(*other)->twin && str_eq((*other)->name, (*root)->name))
                found = *other;
        if (!found)
            return str_fmt(audit->arena, "the fast path lacks %s",
                           title_of(audit->arena, *root, NULL));
        pair(audit, found, *root, NULL);
    }
    EACH (root, lean)
        if (!(*root)->twin)
            return str_fmt(audit->arena, "only the fast path has %s",
                           title_of(audit->arena, *root, NULL));
    return NULL;
}

static bool read_object(Arena *arena, const char *path, Object *out) {
    size_t size = 0;
    char *bytes = fs_read(arena, path, &size);
    return bytes && pieces_read(arena, bytes, size, out);
}

static const char *first_difference(Audit *audit) {
    const char *difference = pair_unnamed_roots(audit);
    if (!difference)
        difference = pair_exports(audit);
    for (size_t i = 0; !difference && i < audit->waiting.count; i++)
        difference = twins_difference(audit, audit->waiting.items[i]);
    return difference ? difference : symbols_difference(audit);
}

Difference audit_difference(Arena *arena, const char *lean_path, const char *exact_path) {
    Audit audit = {arena, .paired.arena = arena};
    if (!read_object(arena, lean_path, &audit.lean) ||
        !read_object(arena, exact_path, &audit.exact))
        return (Difference){
            .kind = DIFFERENCE_OTHER,
            .text = "the compiler's output is no object file, so nothing could be compared"};

    Difference difference = {.kind = DIFFERENCE_NONE, .text = first_difference(&audit)};
    if (audit.only_function_bytes_differ)
        difference.kind = DIFFERENCE_FUNCTION_BYTES;
    else if (difference.text)
        difference.kind = DIFFERENCE_OTHER;
    return difference;
}
