#include "lean/runtime.h"

const Token *function_body(const Declaration *function) {
    const Token *last = function->end - 1;
    return last->kind == '}' ? last + last->partner : NULL;
}

static bool lies_in_namespace(Outline outline, const Declaration *declaration, const char *name) {
    while (declaration->parent)
        declaration = &outline.items[declaration->parent];
    return declaration->place == OPENS_NAMESPACE && token_is(declaration->first + 1, name);
}

/* Whether a caller needs no more than its declaration, and one copy serves a whole module. */
static bool can_be_compiled_apart(const Declaration *function) {
    const Head *head = &function->head;
    bool is_file_local = head->is_static && function->place == IN_NAMESPACE;
    if (is_file_local || function->in_template || head->is_template)
        return false;

    bool shapes_its_class = head->is_virtual || head->is_friend;
    bool is_constructor = !head->has_type;
    if (head->is_constexpr || shapes_its_class || is_constructor)
        return false;

    for (const Token *at = function->first; at < head->name; at++)
        if (token_is(at, "auto"))
            return false;
    return true;
}

bool runtime_mark(Outline outline, const BindingSettings *settings, RuntimeRole role) {
    bool has_body = false;
    EACH (declaration, outline) {
        const Head *head = &declaration->head;
        if (head->kind != HEAD_FUNCTION || !strs_has(settings->runtime, head->name->word->text))
            continue;
        if (!lies_in_namespace(outline, declaration, settings->name_space) ||
            !can_be_compiled_apart(declaration))
            continue;

        declaration->runtime = role;
        has_body |= function_body(declaration) != NULL;
    }
    return has_body;
}

bool runtime_suits_project(Outline outline, const BindingSettings *settings) {
    bool binds = false;
    EACH (declaration, outline) {
        if (!declaration->of_project || declaration->place == OPENS_NAMESPACE)
            continue;
        for (const Token *at = declaration->first; at < declaration->end; at++) {
            if (at->kind != TOKEN_NAME)
                continue;
            if (strs_has(settings->unless_named, at->word->text))
                return false;
            binds |= at[-1].kind == '.' && token_is(at, settings->binder);
        }
    }
    return binds;
}
