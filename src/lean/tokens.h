#pragma once

#include "base/map.h"
#include "lean/word.h"
#include "rules/rules.h"

/* Preprocessed C++ as tokens, each of which knows whose file it came from. */

/* A mark of one character is its own kind. Keywords are told apart only as far as it matters. */
enum {
    TOKEN_END,
    TOKEN_NAME = 128,
    TOKEN_LITERAL,
    TOKEN_SCOPE,      /* :: */
    TOKEN_ARROW,      /* -> */
    TOKEN_LOGICAL,    /* && || */
    TOKEN_COMPARISON, /* << <= >= == != <=>, none of which opens or closes template arguments */
    KEY_ACCESS,
    KEY_ASSERT,
    KEY_ATTRIBUTE, /* its parentheses are not parameters */
    KEY_BUILTIN,   /* a type */
    KEY_CLASS,
    KEY_CONST,
    KEY_CONSTEXPR,
    KEY_ENUM,
    KEY_EXTERN,
    KEY_FRIEND,
    KEY_INLINE,
    KEY_NAMESPACE,
    KEY_OPERATOR,
    KEY_OTHER,
    KEY_REQUIRES,
    KEY_STATIC,
    KEY_TEMPLATE,
    KEY_TRY,
    KEY_CATCH,
    KEY_TYPEDEF,
    KEY_TYPEOF,
    KEY_USING,
    KEY_VIRTUAL,
};

enum { MAX_NESTING = 1024 }; /* of brackets */

typedef enum { OF_PROJECT, OF_WHOLE_LIBRARY, OF_DEVICE_LIBRARY, OF_LIBRARY } Owner;

typedef struct {
    Word *word; /* of a name, a keyword or a number's suffix */
    uint32_t offset;
    int32_t partner; /* how many tokens on its other bracket lies; 0 if it is no bracket */
    uint8_t kind, owner;
    bool follows_pragma; /* of which it is not known how far it reaches */
} Token;

typedef struct {
    uint32_t offset, length;
    enum { DIRECTIVE_LASTING, DIRECTIVE_LOCAL, DIRECTIVE_FOR_NEXT } reach;
} Directive;

typedef struct {
    Arena *arena;
    const char *text;
    Token *tokens; /* with a TOKEN_END before the first and after the last */
    uint32_t end;  /* the index of that last TOKEN_END */
    VEC(Directive) directives;
    StrMap words;
} Tokens;

/* False when the brackets do not pair up. Names in pragmas count as used. */
bool tokens_read(Arena *arena, const char *text, size_t size, StrList libraries,
                 const LeanSettings *settings, Tokens *out);
Word *tokens_word(Tokens *tokens, const char *text, size_t length);
void word_use_everywhere(Word *word);
/* The same, and as in `get<0>(x)`. */
void word_use_with_argument(Word *word);
bool token_is(const Token *token, const char *text);
