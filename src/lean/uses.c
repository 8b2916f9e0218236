#include "lean/uses.h"

#include "lean/effects.h"
#include "lean/runtime.h"

enum { MAX_TEMPLATE_ARGUMENTS = 1000 /* tokens */ };

typedef struct {
    uint32_t declaration, class; /* indices; `class` is 0 outside any */
    Namespaces sees;
    const Token *open, *end; /* the innermost bracket, if any, and the declaration's end */
    bool is_import;
    bool methods_unknown; /* it may lie in a class whose members are not at hand */
} Place;

bool token_is_enumerator(const Token *token) {
    return token->kind == TOKEN_NAME && (token[-1].kind == '{' || token[-1].kind == ',');
}

static bool declares_variable(const Token *name) {
    const Token *before = name - 1;
    while (before->kind == '&' || before->kind == '*' || before->kind == TOKEN_LOGICAL ||
           before->kind == KEY_CONST)
        before--;
    bool after_type = before->kind == TOKEN_NAME || before->kind == KEY_BUILTIN ||
                      (before->kind == '>' && before[-1].kind != '>');
    return after_type && name[1].kind < TOKEN_NAME && strchr(",)=;:", name[1].kind);
}

/* Only the second `f()` in `T f(); f();` is a call. */
static bool is_bare_call(const Token *name) {
    return name[1].kind == '(' && name[2].kind == ')' && name[-1].kind != TOKEN_NAME &&
           name[-1].kind != KEY_BUILTIN;
}

/* The `(` that follows the name and its template arguments, or NULL. */
static const Token *call_arguments(const Token *name) {
    const Token *after = token_skip_name(name, name + MAX_TEMPLATE_ARGUMENTS);
    if (after && after->kind == ')' && after[1].kind == '(')
        after++; /* (std::max)(a, b) */
    return after && after->kind == '(' ? after : NULL;
}

static void use_as_method(const Token *name) {
    bool is_call = call_arguments(name);
    name->word->uses |= is_bare_call(name) ? USE_BARE_METHOD
                        : is_call          ? USE_METHOD
                                           : USE_STATIC_METHOD;
}

/* For what follows the `&` in `&A<T>::name`, or the `using` in `using A<T>::name`. */
static void use_member_by_name(const Token *at) {
    for (at += at->kind == TOKEN_SCOPE; at->kind == TOKEN_NAME || at->kind == KEY_TYPEOF;) {
        const Token *after = token_skip_name(at, at + MAX_TEMPLATE_ARGUMENTS);
        if (at->kind == KEY_TYPEOF && at[1].kind != '<')
            after = token_skip(at + 1);
        if (!after || after->kind != TOKEN_SCOPE) {
            at->word->uses |= at[-1].kind == TOKEN_SCOPE ? USE_METHOD : 0;
            return;
        }
        at = after + 1;
    }
}

/* Lookup before a `::` passes over functions. */
static bool is_qualifier(const Token *name) {
    const Token *after = token_skip_name(name, name + MAX_TEMPLATE_ARGUMENTS);
    return after && after->kind == TOKEN_SCOPE;
}

static void use_in(const Token *name, Namespaces searched) {
    name->word->as_name |= searched;
    if (is_qualifier(name))
        return;
    *(is_bare_call(name) ? &name->word->as_bare_function : &name->word->as_function) |= searched;
}

/* A variable in parentheses lasts for the statement or the body that follows them. */
static uint32_t scope_end(Place place) {
    const Token *at = place.open;
    if (!at)
        return place.end->offset;
    while (at < place.end && at->kind != '{' && at->kind != ';' && at->partner >= 0)
        at = token_skip(at);
    return at < place.end ? at[at->kind == '{' ? at->partner : 0].offset : place.end->offset;
}

static bool is_local(const Token *name, Place place) {
    return name->word->local_in == place.declaration && name->offset < name->word->local_until;
}

static void use_unqualified(const Token *name, Place place) {
    Word *word = name->word;
    if (declares_variable(name) && !is_local(name, place)) {
        word->local_in = place.declaration;
        word->local_until = scope_end(place);
    }
    bool is_call = name[1].kind == '(';
    if (is_call && place.class && word->method_of == place.class) { /* it hides all outside */
        use_as_method(name);
        return;
    }
    word->uses |= USE_MEMBER;
    word->as_name |= place.sees;
    if ((is_local(name, place) && !is_call) || (place.class && word->field_of == place.class))
        return;
    use_in(name, place.sees);
    if (place.class || place.methods_unknown)
        use_as_method(name);
    const Token *open = call_arguments(name);
    if (open && open[1].kind != ')')
        word->uses |= USE_BY_ARGUMENTS;
}

static void use_qualified(const Token *name, const Token *qualifier) {
    const Word *scope = qualifier->kind == TOKEN_NAME ? qualifier->word : NULL;
    if (!scope || scope->declared != IS_NAMESPACE || scope->is_projects_type) {
        name->word->uses |= USE_MEMBER;
        use_as_method(name);
        use_in(name,
               GLOBAL_NAMESPACE); /* the qualifier may be the end of a type, before `::name` */
    }
    if (scope)
        use_in(name, scope->bit | scope->stands_for);
}

static bool has_braced_argument(const Token *open) {
    for (const Token *at = open + 1; at->kind != ')'; at = token_skip(at))
        if (at->kind == '{' && (at[-1].kind == '(' || at[-1].kind == ','))
            return true;
    return false;
}

/* Braces deduce nothing, and neither need the parameters in `f<A, B>`. */
static void note_given(const Token *name, bool braced) {
    const Token *end =
        name[1].kind == '<' ? token_skip_name(name, name + MAX_TEMPLATE_ARGUMENTS) : NULL;
    int given = end != NULL;
    for (const Token *at = name + 2; at && end && at < end; at = token_skip_group(at, end))
        given += at->kind == '.' && strchr(",>", at[1].kind) ? UINT8_MAX : at->kind == ',';
    if (braced || given > name->word->given)
        name->word->given = (uint8_t)(braced || given > UINT8_MAX ? UINT8_MAX : given);
}

/* Whether the conversion after `key` may be to a parameter of its own template. */
static bool converts_to_anything(const Token *key) {
    const Token *type = key + 1 + (key[1].kind == KEY_CONST);
    bool is_use = key[-1].kind == TOKEN_SCOPE || key[-1].kind == TOKEN_ARROW || key[-1].kind == '.';
    if (is_use || (type->kind != TOKEN_NAME && type->kind != KEY_OTHER))
        return false;

    bool names_parameter = key->owner == OF_PROJECT;
    for (const Token *at = key - 1; at->kind != TOKEN_END && !strchr(";{}", at->kind); at--) {
        names_parameter |= at->word == type->word && type[1].kind != '*';
        if (at->kind == KEY_TEMPLATE && names_parameter)
            return true;
        if (token_is(at, "explicit") && at[1].kind != '(')
            return false;
    }
    return false;
}

/* Operators have no names, so what loosens one is noted for all, in the word `operator`. */
static void use_operator(const Token *at, Word *operators) {
    bool braced = false;
    if (at->kind == KEY_OPERATOR) {
        operators->uses |= converts_to_anything(at) ? USE_ANY_CONVERSION : 0;
        const Token *open = at + 1;
        while (open->kind != TOKEN_END && !open->partner && open < at + 4)
            open++;
        braced = open->kind == '(' && has_braced_argument(open);
    } else if (at->kind == '{') { /* x += {1, 2} */
        braced = at[-1].kind == TOKEN_COMPARISON ||
                 (at[-1].kind == '=' && at[-2].offset + 1 == at[-1].offset && at[-2].kind &&
                  strchr("+-*/%^&|", at[-2].kind));
    }
    if (braced) {
        operators->uses |= USE_LOOSELY;
        operators->given = UINT8_MAX;
    }
}

/* In `&a::B<T>::name` and `decltype(name)`, which are valid only if there is just one function. */
static bool is_asked_about(const Token *name) {
    const Token *before = name - 1;
    if (before->kind == TOKEN_SCOPE && before[-1].kind == '>')
        return name[1].kind == ')';
    while (before->kind == TOKEN_SCOPE)
        before -= before[-1].kind == TOKEN_NAME ? 2 : 1;
    if (before->kind == '&')
        return before[-1].kind != TOKEN_NAME && before[-1].kind != '>';
    return before->kind == '(' && before[-1].kind == KEY_TYPEOF && name[1].kind == ')';
}

static void use(const Token *name, Place place) {
    const Token *before = name[-1].kind == KEY_TEMPLATE ? name - 2 : name - 1;
    bool is_member = (before->kind == '.' && before[-1].kind != '.') || before->kind == TOKEN_ARROW;
    name->word->named_by_project |= name->owner == OF_PROJECT;
    if (before->kind == TOKEN_LITERAL)
        name->word->uses |= USE_SUFFIX;
    if (before->kind == TOKEN_SCOPE) {
        use_qualified(name, before - 1);
    } else if (!is_member || name[1].kind == TOKEN_SCOPE) {
        use_unqualified(name, place);
    } else {
        use_as_method(name);
        if (before->kind == TOKEN_ARROW && name[1].kind != '(') { /* or a return type */
            name->word->uses |= USE_MEMBER;
            name->word->as_name |= place.sees;
        }
    }

    if (is_qualifier(name))
        return;
    const Token *open = call_arguments(name);
    bool braced = open && has_braced_argument(open);
    bool is_variable = is_local(name, place) || is_member || place.is_import;
    if (braced)
        name->word->uses |= USE_LOOSELY;
    if (!open && !is_variable)
        name->word->uses |= USE_LOOSELY | (is_asked_about(name) ? USE_ADDRESS : 0);
    note_given(name, braced);
}

/* A function's other declarations have to come along with a definition that stays for its own
 * sake, and with the one declaration that has its defaults. */
static void use_own_name(const Declaration *declaration) {
    const Head *head = &declaration->head;
    Word *word = head->name->word;
    bool is_method = declaration->place == IN_CLASS && !head->is_friend;
    bool may_have_defaults = head->parameters[1].kind != ')' && !head->is_defined;
    bool stands_alone = head->is_friend ||
                        (head->is_defined && !head->is_inline && !head->is_template) ||
                        names_registrar(declaration->first, declaration->end);
    if (head->arguments || head->is_specialised || head->is_emitted ||
        (head->qualifiers != head->name && stands_alone)) {
        word->uses |= USE_METHOD;
        word->as_function = ALL_NAMESPACES;
    }
    if (head->is_virtual && head->has_type)
        word->uses |= USE_OVERRIDABLE;
    if (is_method && ((may_have_defaults && word->uses & USE_BARE_METHOD) || head->is_static))
        word->uses |= USE_METHOD;
    if (may_have_defaults && !is_method)
        word->as_function |= word->as_bare_function;
}

static uint32_t mark_methods(Outline outline, const Declaration *member) {
    const Declaration *all = outline.items;
    if (member->place != IN_CLASS || member->head.is_friend)
        return 0;
    for (uint32_t index = member->parent + 1; index < all[member->parent].next;
         index = all[index].next) {
        const Head *head = &all[index].head;
        if (head->kind == HEAD_FUNCTION && head->has_type && !head->is_friend)
            head->name->word->method_of = member->parent;
        else if (head->kind == HEAD_VARIABLE)
            head->name->word->field_of = member->parent;
    }
    return member->parent;
}

/* In is_same<A, B>, and as the base in is_base_of<A, B>, an incomplete class gives the same answer.
 */
static bool is_only_compared(const Token *name) {
    const Token *before = name - 1;
    while (before->kind == TOKEN_SCOPE)
        before -=
            before[-1].kind == TOKEN_NAME && before[-1].word->declared == IS_NAMESPACE ? 2 : 1;
    bool is_second = before->kind == ',' && name[1].kind == '>' && before[-1].kind == TOKEN_NAME &&
                     before[-2].kind == '<';
    if (!is_second && (before->kind != '<' || name[1].kind != ','))
        return false;
    const Token *trait = before - (is_second ? 3 : 1);
    return name->word->declared == IS_CLASS &&
           (token_is(trait, "is_same") || token_is(trait, "is_same_v") ||
            (!is_second && (token_is(trait, "is_base_of") || token_is(trait, "is_base_of_v"))));
}

/* Whether an incomplete type will do wherever this names one. */
static bool is_plain_signature(const Declaration *declaration) {
    for (const Token *at = declaration->first; at < declaration->end; at++) {
        bool is_pure = at->kind == '=' && at + 3 == declaration->end && at[1].kind == TOKEN_LITERAL;
        bool is_default = at->kind == '=' && declaration->head.kind == HEAD_FUNCTION && !is_pure;
        if (is_default || at->kind == '{' || at->kind == KEY_TYPEOF || token_is(at, "sizeof") ||
            (at->kind == TOKEN_SCOPE && at[-1].kind == '>'))
            return false;
    }
    return true;
}

/* In `T &name`, where the body of the function does not use that name. */
static bool is_idle_parameter(const Declaration *function, const Token *type) {
    const Token *name = type + 2;
    if (type[1].kind != '&' || type < function->head.parameters)
        return false;
    const Token *after = name + (name->kind == TOKEN_NAME);
    for (const Token *at = after; name != after && at < function->end; at++)
        if (at->word == name->word)
            return false;
    return after->kind == ',' || after->kind == ')';
}

/* Whether the token is just the name that is being declared. */
static bool is_own_name(const Head *head, const Token *token) {
    return token == head->name && token == head->qualifiers && !head->arguments &&
           head->kind != HEAD_IMPORT && !head->is_friend && token->owner != OF_WHOLE_LIBRARY;
}

/* Where the declaration's own tokens end and its members begin. */
static const Token *own_end(const Declaration *declaration) {
    const Head *head = &declaration->head;
    if (head->kind == HEAD_CLASS && declaration->fate == DECLARED && !head->is_friend)
        return head->name;
    if (declaration->runtime == RUNTIME_CUT_OUT && function_body(declaration))
        return function_body(declaration);
    bool has_members =
        head->body && (head->kind == HEAD_CLASS || declaration->place == OPENS_NAMESPACE);
    return has_members ? head->body : declaration->end;
}

static bool only_declares(const Declaration *declaration) {
    const Head *head = &declaration->head;
    if (head->kind == HEAD_CLASS)
        return declaration->fate == DECLARED || (head->is_friend && !head->is_template);
    return declaration->fate == DECLARED && is_plain_signature(declaration);
}

/* In `using namespace a::b;` and `namespace c = a::b;`. */
static bool ends_namespace_name(const Token *name) {
    const Token *before = name - 1;
    while (name[1].kind == ';' &&
           (before->kind == TOKEN_SCOPE || before->kind == TOKEN_NAME || before->kind == '='))
        before--;
    return name[1].kind == ';' && before->kind == KEY_NAMESPACE;
}

static void note_bases(const Head *class) {
    for (const Token *at = token_skip_name(class->name, class->body); at && at < class->body; at++)
        if (at->kind == TOKEN_NAME && at->word != class->name->word)
            at->word->is_base = true;
}

void uses_note(Outline outline, uint32_t index, Word *operators) {
    const Declaration *declaration = &outline.items[index];
    const Head *head = &declaration->head;
    bool declares = only_declares(declaration),
         is_uncalled = declaration->fate == DECLARED && head->parameters;
    const Token *idle_until = is_uncalled ? token_skip(head->parameters) : declaration->first;
    Place place = {index,
                   mark_methods(outline, declaration),
                   declaration->sees,
                   .end = declaration->end,
                   .is_import = head->kind == HEAD_IMPORT,
                   .methods_unknown =
                       !head->kind || head->qualifiers != head->name || head->is_friend};
    if (head->kind == HEAD_CLASS && head->body && declaration->fate == KEPT)
        note_bases(head);

    const Token *outer[MAX_NESTING];
    size_t depth = 0;
    for (const Token *at = declaration->first, *end = own_end(declaration); at < end; at++) {
        if (at->partner > 0) {
            outer[depth++] = place.open;
            place.open = at;
        } else if (at->partner < 0 && depth) {
            place.open = outer[--depth];
        }
        use_operator(at, operators);
        if (at->kind == TOKEN_LITERAL && at->word)
            at->word->uses |= USE_SUFFIX;
        if (at->kind == '&' ||
            (at->kind == KEY_USING && (declaration->place == IN_CLASS || declaration->of_project)))
            use_member_by_name(at + 1);
        if (at->kind != TOKEN_NAME || (head->kind == HEAD_ENUM && token_is_enumerator(at)))
            continue;
        if (at[1].kind == TOKEN_SCOPE || declaration->place == OPENS_NAMESPACE ||
            ends_namespace_name(at))
            at->word->uses |= USE_SCOPE;
        /* After `using namespace a;`, and in `void a::f() {`, names are looked up in a too. */
        if (ends_namespace_name(at) || !head->kind ||
            (head->name && at >= head->qualifiers && at < head->name))
            place.sees |= at->word->bit | at->word->stands_for;
        if (at == head->name && head->kind == HEAD_FUNCTION)
            use_own_name(declaration);
        else if ((declares && at[1].kind != TOKEN_SCOPE) ||
                 (at < idle_until && is_idle_parameter(declaration, at)) ||
                 (!declaration->of_project && is_only_compared(at)))
            at->word->uses |= USE_DECLARATION;
        else if (!is_own_name(head, at))
            use(at, place);
    }
}
