#include "rules/guards.h"

/* Stands before the library's header, which then declares the function under another name. */
static const char *hiding_header(Arena *arena, const char *header, const char *name) {
    Buffer text = {.arena = arena};
    buffer_fmt(&text, "#pragma push_macro(\"%s\")\n", name);
    buffer_fmt(&text, "#undef %s\n", name);
    buffer_fmt(&text, "#define %s extbuild_hidden_%s\n", name, name);
    buffer_fmt(&text, "#include_next <%s>\n", header);
    buffer_fmt(&text, "#pragma pop_macro(\"%s\")\n", name);
    return buffer_text(&text);
}

static Repair guard_for(Arena *arena, const NewNames *row, const char *name) {
    Repair guard = {
        .name = str_fmt(arena, "without-std-%s", name),
        .raised_to = row->std,
        .hides = name,
        .mentions = STRS(arena, str_fmt(arena, "%s(", name)),
        .says = str_fmt(arena, "kept C++%d's %s from taking the place of the project's own",
                        row->std, name),
        .source = row->source,
    };
    if (!row->without_using)
        guard.beside = STRS(arena, MENTION_USING_STD);

    EACH (header, row->headers)
        PUSH(arena, guard.files,
             (Pair){.key = *header, .value = hiding_header(arena, *header, name)});
    return guard;
}

void guards_add_for_new_names(Arena *arena, Rules *rules) {
    EACH (row, rules->new_names)
        EACH (name, row->names)
            PUSH(arena, rules->repairs, guard_for(arena, row, *name));
}
