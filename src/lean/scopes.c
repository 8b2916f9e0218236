#include "lean/scopes.h"

static void enter(const Tokens *tokens, const Declaration *scope, Declaration *member) {
    member->visible_in = scope->visible_in;
    member->sees = scope->sees;
    member->home = scope->home;
    for (const Token *at = scope->first; at < scope->head.body; at = token_skip(tokens, at)) {
        if (at->kind != TOKEN_NAME)
            continue;
        member->sees |= at->word->bit; /* of `struct at::Name {` too */
        if (scope->place != OPENS_NAMESPACE)
            continue;
        member->visible_in = at->word->visible_in | (at->word->is_inline ? member->visible_in : 0);
        member->home = at->word->bit | (at->word->is_inline ? member->home : 0);
    }
}

/* A using directive shows one namespace's members in another. Returns whether one showed more. */
static bool spread_visibility(const Tokens *tokens, Outline outline) {
    bool spread = false;
    EACH (declaration, outline) {
        if (declaration == outline.items)
            continue;
        enter(tokens, &outline.items[declaration->parent], declaration);
        const Token *first = declaration->first, *name = declaration->end - 2;
        if (first->kind != KEY_USING || first[1].kind != KEY_NAMESPACE || name->kind != TOKEN_NAME)
            continue;
        if (name->word->stands_for) { /* which word that is, is not known, so all files see it */
            spread |= (name->word->stands_for & ~outline.items[0].sees) != 0;
            outline.items[0].sees |= name->word->stands_for;
        }
        spread |= (declaration->visible_in & ~name->word->visible_in) != 0;
        name->word->visible_in |= declaration->visible_in;
    }
    return spread;
}

static void note_aliases(const Token *at, const Token *end) {
    for (; at < end; at++) {
        if (at->kind != KEY_NAMESPACE || at[1].kind != TOKEN_NAME || at[2].kind != '=')
            continue;
        const Token *target = at + 3;
        while (target + 1 < end && target[1].kind != ';')
            target++;
        if (target->kind == TOKEN_NAME)
            at[1].word->stands_for |= target->word->bit | target->word->stands_for;
    }
}

void scopes_settle(const Tokens *tokens, Outline outline) {
    note_aliases(tokens->tokens, tokens->tokens + tokens->end);
    while (spread_visibility(tokens, outline))
        continue;
    EACH (declaration, outline) {
        const Head *head = &declaration->head;
        if (declaration->place == IN_NAMESPACE &&
            (head->kind == HEAD_IMPORT ||
             (head->kind == HEAD_ALIAS && renames_nothing(tokens, declaration))))
            head->name->word->imported_in |= declaration->visible_in;
    }
}
