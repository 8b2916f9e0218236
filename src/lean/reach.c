#include "lean/reach.h"

#include "lean/effects.h"
#include "lean/signatures.h"
#include "lean/uses.h"

typedef struct {
    Outline outline;
    Word *operators;         /* the word `operator` */
    Namespaces with_classes; /* that have been kept */
} Reach;

static bool is_used(const Token *name, int use) {
    return name->word->uses & use;
}

/* Whether a lookup in those namespaces finds it: `std::f` does not ask for torch's f. */
static bool is_found(const Declaration *declaration, Namespaces searched) {
    const Head *head = &declaration->head;
    if (head->arguments || head->is_friend)
        return searched != 0;
    if (head->qualifiers == head->name)
        return searched & declaration->visible_in;
    const Word *scope = head->name[-2].kind == TOKEN_NAME ? head->name[-2].word : NULL;
    bool is_plain =
        scope && scope->declared == IS_NAMESPACE && !scope->is_inline && !scope->stands_for;
    return searched & (is_plain ? scope->visible_in : ALL_NAMESPACES);
}

static Namespaces searched_by_calls(const Reach *reach, const Word *function) {
    return function->as_function | (function->uses & USE_BY_ARGUMENTS ? reach->with_classes : 0);
}

static bool is_named(const Declaration *declaration, const Token *name, bool is_member) {
    return (is_member && is_used(name, USE_MEMBER)) ||
           ((!is_member || declaration->head.is_friend) &&
            is_found(declaration, name->word->as_name));
}

static bool is_enum_used(const Declaration *declaration, bool is_member) {
    const Head *head = &declaration->head;
    if (is_member)
        return true;
    bool scoped = head->declared[1].kind == KEY_CLASS;
    for (const Token *at = head->body; at && !scoped && at < declaration->end; at++)
        if (token_is_enumerator(at) && at->word->as_name)
            return true;
    return head->name && is_named(declaration, head->name, false);
}

static bool is_function_reached(const Reach *reach, const Declaration *declaration,
                                bool is_member) {
    const Head *head = &declaration->head;
    if (!head->has_type) /* a constructor, a destructor or a deduction guide */
        return is_member || is_named(declaration, head->name, false);
    if (head->name[-1].kind == TOKEN_LITERAL)
        return is_used(head->name, USE_SUFFIX);
    if (is_member && declaration->place == IN_NAMESPACE && head->runs_code) /* T T::zero(0); */
        return true;
    const Word *word = head->name->word;
    bool is_method = is_member && !head->is_friend;
    if (is_method ? word->uses & (USE_METHOD | (head->is_static ? USE_STATIC_METHOD : 0))
                  : is_found(declaration, searched_by_calls(reach, word)))
        return true;
    return (is_method ? word->uses & USE_BARE_METHOD
                      : is_found(declaration, word->as_bare_function)) &&
           takes_no_arguments(head->parameters);
}

static bool waits_for_an_object(const Reach *reach, const Declaration *member) {
    const Head *head = &member->head;
    const Token *class = reach->outline.items[member->parent].head.name;
    if (member->place != IN_CLASS || !head->is_defined || head->is_virtual || !head->parameters)
        return false;
    const Word *word = class->word;
    if (!word->is_seldom_made || word->named_by_project || word->is_base)
        return false;
    if (head->kind == HEAD_OPERATOR)
        return head->parameters[-1].kind == ')' && head->parameters[-3].kind == KEY_OPERATOR;
    return !head->has_type && head->name[-1].kind != '~';
}

static bool is_reached(const Reach *reach, const Declaration *declaration) {
    const Head *head = &declaration->head;
    bool is_member = declaration->place == IN_CLASS;
    if (!has_owners(reach->outline, declaration, &is_member) ||
        waits_for_an_object(reach, declaration))
        return false;
    switch (head->kind) {
    case HEAD_ASSERTION:
        return is_member;
    case HEAD_ENUM:
        return is_enum_used(declaration, is_member);
    case HEAD_FUNCTION:
        return is_function_reached(reach, declaration, is_member) &&
               can_match(reach->outline, declaration) &&
               (!head->has_type || head->is_virtual ||
                can_be_called(reach->outline, declaration, reach->operators));
    case HEAD_IMPORT:
        return is_member || is_found(declaration, head->name->word->as_name |
                                                      searched_by_calls(reach, head->name->word));
    case HEAD_OPERATOR:
        return is_member || can_be_called(reach->outline, declaration, reach->operators);
    case HEAD_VARIABLE:
        return (is_member || is_named(declaration, head->name, false)) &&
               can_match(reach->outline, declaration);
    case HEAD_CLASS:
        if (head->is_friend)
            return head->name->word->kept_class_in || head->name->word->named_by_project ||
                   head->name->word->declared != IS_CLASS;
        return is_named(declaration, head->name, is_member) &&
               can_match(reach->outline, declaration);
    case HEAD_ALIAS:
        if (declaration->first->kind == KEY_NAMESPACE)
            return is_used(head->name, USE_SCOPE);
        return is_named(declaration, head->name, is_member) &&
               can_match(reach->outline, declaration);
    default:
        return true;
    }
}

/* What becomes of a declaration that no code uses. A virtual method keeps its place in the table,
 * and that needs the types in its signature to be declared. */
static Fate fate_of_unused(const Reach *reach, const Declaration *declaration) {
    const Head *head = &declaration->head;
    bool is_member = declaration->place == IN_CLASS;
    if (!head->name || !has_owners(reach->outline, declaration, &is_member))
        return DROPPED;
    if (head->kind == HEAD_FUNCTION) {
        if (!is_member || !(head->is_virtual || is_used(head->name, USE_OVERRIDABLE)))
            return DROPPED;
        return DECLARED;
    }
    if (!is_used(head->name, USE_DECLARATION) || head->arguments ||
        declaration->first->kind == KEY_NAMESPACE)
        return DROPPED;
    if (head->kind == HEAD_CLASS)
        return head->qualifiers == head->name && !head->is_template ? DECLARED : KEPT;
    bool is_alias = head->kind == HEAD_ALIAS || head->kind == HEAD_IMPORT;
    return is_alias ? DECLARED : KEPT;
}

static bool is_entered(const Declaration *scope) {
    for (const Token *at = scope->first; at < scope->head.body; at = token_skip(at))
        if (at->kind == TOKEN_NAME && !at->word->is_inline && !is_used(at, USE_SCOPE))
            return false;
    return true;
}

static Fate fate_of(const Reach *reach, const Declaration *declaration) {
    if (declaration->place == OPENS_NAMESPACE)
        return is_entered(declaration) ? KEPT : DROPPED;
    bool is_member = declaration->place == IN_CLASS;
    if (is_member &&
        (declaration->head.is_emitted || declaration->first->owner == OF_WHOLE_LIBRARY))
        return KEPT;
    return is_reached(reach, declaration) ? KEPT : fate_of_unused(reach, declaration);
}

/* A declaration that cannot be read may define classes. */
static void note_unread_classes(const Declaration *declaration) {
    for (const Token *at = declaration->first; at < declaration->end; at = token_skip(at))
        if (at->kind == TOKEN_NAME && at->owner != OF_PROJECT &&
            (at[1].kind == '{' || at[1].kind == ':' || token_is(at + 1, "final")))
            at->word->kept_class_in |= home_of_class(declaration);
}

/* Returns whether that is more than it had. */
static bool raise_fate(Reach *reach, uint32_t index, Fate fate) {
    Declaration *declaration = &reach->outline.items[index];
    if (declaration->fate >= fate)
        return false;
    declaration->fate = fate;
    const Head *head = &declaration->head;
    bool is_class =
        fate == KEPT && !head->is_friend && (head->kind == HEAD_CLASS || head->kind == HEAD_ENUM);
    if (is_class && head->name)
        head->name->word->kept_class_in |= home_of_class(declaration);
    if (is_class || (!head->kind && declaration->place == IN_NAMESPACE &&
                     declaration->first->kind != KEY_USING))
        reach->with_classes |= declaration->home;
    if (!head->kind && declaration->place != OPENS_NAMESPACE)
        note_unread_classes(declaration);

    raise_fate(reach, declaration->parent, KEPT);
    uses_note(reach->outline, index, reach->operators);
    return true;
}

static bool sweep(Reach *reach) {
    bool grew = false;
    for (uint32_t index = 1; index < reach->outline.count;) {
        const Declaration *declaration = &reach->outline.items[index];
        if (declaration->fate != KEPT)
            grew |= raise_fate(reach, index, fate_of(reach, declaration));
        index = declaration->fate == KEPT ? index + 1 : declaration->next;
    }
    return grew;
}

static bool names_unused_class(Outline outline, const Declaration *declaration) {
    for (const Token *at = declaration->first; at < declaration->end; at++) {
        const Word *word = at->kind == TOKEN_NAME && at[1].kind != '<' ? at->word : NULL;
        if (word && word->declared == IS_CLASS && !word->kept_class_in &&
            outline.items[word->definition].head.kind == HEAD_CLASS)
            return true;
    }
    return false;
}

/* One about a class goes with that class, as it would if it stood inside. */
static bool keep_assertions(Reach *reach) {
    Outline outline = reach->outline;
    bool grew = false;
    for (uint32_t index = 1; index < outline.count; index++) {
        const Declaration *each = &outline.items[index];
        if (each->head.kind == HEAD_ASSERTION && each->place == IN_NAMESPACE &&
            !names_unused_class(outline, each))
            grew |= raise_fate(reach, index, KEPT);
    }
    return grew;
}

/* What cannot be read may declare anything, so the runtime needs that too. */
static bool is_root(const Declaration *declaration, Roots roots) {
    if (declaration->of_project)
        return true;
    if (roots == ROOTS_OF_FILE)
        return has_effect(declaration);

    bool is_unread = declaration->head.kind == HEAD_UNKNOWN && has_effect(declaration);
    return is_unread || declaration->runtime == RUNTIME_EMITTED;
}

void reach_mark(Outline outline, Roots roots, Word *operators) {
    Reach reach = {outline, operators};
    effects_find_registrars(outline);
    outline.items[0].fate = KEPT;
    for (uint32_t index = 1; index < outline.count; index++)
        if (is_root(&outline.items[index], roots))
            raise_fate(&reach, index, KEPT);
    while (sweep(&reach) || keep_assertions(&reach))
        continue;
}
