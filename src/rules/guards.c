#include "rules/guards.h"

/* Renames only where the first word in the parentheses is one of `declared_with`, so that the
 * members of that name keep it. Such a word becomes a macro whose second item is the other name. */
static void add_selective_renaming(Buffer *text, const char *name, StrList declared_with) {
    buffer_add(text, "#define EXTBUILD_SECOND_OF(first, second, ...) second\n"
                     "#define EXTBUILD_SECOND(...) EXTBUILD_SECOND_OF(__VA_ARGS__)\n");
    EACH (word, declared_with)
        buffer_fmt(text, "#define EXTBUILD_%s_%s ~, extbuild_hidden_%s,\n", name, *word, name);
    buffer_fmt(text, "#define EXTBUILD_NAME_%s(first, ...) ", name);
    buffer_fmt(text, "EXTBUILD_SECOND(EXTBUILD_%s_##first, %s, ~)\n", name, name);
    buffer_fmt(text, "#define %s(...) EXTBUILD_NAME_%s(__VA_ARGS__, ~)(__VA_ARGS__)\n", name, name);
}

/* Stands before the library's header, which then declares the function under another name. */
static const char *hiding_header(Arena *arena, const NewNames *row, const char *header,
                                 const char *name) {
    Buffer text = {.arena = arena};
    buffer_fmt(&text, "#pragma push_macro(\"%s\")\n", name);
    buffer_fmt(&text, "#undef %s\n", name);
    if (row->declared_with.count)
        add_selective_renaming(&text, name, row->declared_with);
    else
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
    if (row->declared_with.count) /* nearly all code has a member or a variable of such a name */
        guard.mentions = STRS(arena, str_fmt(arena, "%s" MENTION_BY_REFERENCE, name));
    if (!row->without_using)
        guard.beside = STRS(arena, MENTION_USING_STD);

    EACH (header, row->headers)
        PUSH(arena, guard.files,
             (Pair){.key = *header, .value = hiding_header(arena, row, *header, name)});
    return guard;
}

void guards_add_for_new_names(Arena *arena, Rules *rules) {
    EACH (row, rules->new_names)
        EACH (name, row->names)
            PUSH(arena, rules->repairs, guard_for(arena, row, *name));
}
