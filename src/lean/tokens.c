/* The preprocessor writes `# LINE "FILE" FLAGS` wherever the file changes. Flag 3 marks a system
 * header, but also a system macro expanded elsewhere, so only a file's first marker counts. */
#include "lean/tokens.h"

#include "base/path.h"

#include <ctype.h>

static const struct {
    uint8_t kind;
    const char *words;
} keywords[] = {
    {KEY_ACCESS, "public protected private"},
    {KEY_ASSERT, "static_assert _Static_assert"},
    {KEY_ATTRIBUTE, "__attribute__ __attribute __declspec alignas asm __asm __asm__ explicit "
                    "noexcept throw"},
    {KEY_BUILTIN, "auto bool char char8_t char16_t char32_t double float int long short signed "
                  "unsigned void wchar_t __int128 __signed__ _Complex __complex__"},
    {KEY_CLASS, "class struct union"},
    {KEY_CONST, "const volatile __const __restrict __restrict__ __volatile__"},
    {KEY_CONSTEXPR, "constexpr consteval concept"},
    {KEY_ENUM, "enum"},
    {KEY_EXTERN, "extern"},
    {KEY_FRIEND, "friend"},
    {KEY_INLINE, "inline __inline __inline__"},
    {KEY_NAMESPACE, "namespace"},
    {KEY_OPERATOR, "operator"},
    {KEY_OTHER, "__extension__ __thread case co_await co_return co_yield constinit delete do else "
                "goto mutable new return thread_local typename"},
    {KEY_REQUIRES, "requires"},
    {KEY_STATIC, "static"},
    {KEY_TEMPLATE, "template"},
    {KEY_TRY, "try"},
    {KEY_CATCH, "catch"},
    {KEY_TYPEDEF, "typedef"},
    {KEY_TYPEOF, "decltype __decltype typeof __typeof __typeof__ __underlying_type"},
    {KEY_USING, "using"},
    {KEY_VIRTUAL, "virtual"},
};

typedef struct {
    Tokens *out;
    StrList libraries;
    const LeanSettings *settings;
    StrMap owners; /* by the file's name as the markers spell it */
    Owner owner;
    bool after_pragma;
    uint32_t open[MAX_NESTING], depth;
} Reader;

bool token_is(const Token *token, const char *text) {
    return token->word && strcmp(token->word->text, text) == 0;
}

void word_use_everywhere(Word *word) {
    word->uses |= USE_MEMBER | USE_METHOD | USE_SUFFIX | USE_LOOSELY | USE_SCOPE;
    word->as_name = word->as_function = ALL_NAMESPACES;
}

void word_use_with_argument(Word *word) {
    word_use_everywhere(word);
    if (!word->given)
        word->given = 1;
}

Word *tokens_word(Tokens *tokens, const char *text, size_t length) {
    Word *word = map_get_slice(&tokens->words, text, length);
    if (word)
        return word;

    word = NEW(tokens->arena, Word);
    *word = (Word){str_slice(tokens->arena, text, length), TOKEN_NAME};
    map_put(&tokens->words, word->text, word);
    return word;
}

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *skip_name(const char *at) {
    while (is_name_character(*at))
        at++;
    return at;
}

static const char *skip_quoted(const char *at) {
    char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        at += *at == '\\' && at[1] && at[1] != '\n';
    return at + (*at == quote);
}

/* `at` is the quote of R"tag(...)tag". */
static const char *skip_raw_string(const char *at) {
    const char *tag = at + 1;
    size_t length = strcspn(tag, "(\n");
    for (at = tag + length; *at; at++)
        if (*at == ')' && strncmp(at + 1, tag, length) == 0 && at[length + 1] == '"')
            return at + length + 2;
    return at;
}

/* The suffix of 10ms or 0x1F_kb names an operator, so it becomes the literal's word. */
static const char *read_number(Tokens *tokens, const char *start, Token *token) {
    const char *end = start, *suffix = NULL;
    for (; is_name_character(*end) || *end == '.' || (*end == '\'' && is_name_character(end[1]));
         end++)
        if (!(suffix && *suffix == '_') &&
            (*end == '_' || (isalpha((unsigned char)*end) && !isalpha((unsigned char)end[-1]) &&
                             tolower((unsigned char)start[1]) != 'x')))
            suffix = end;
    token->word = suffix ? tokens_word(tokens, suffix, (size_t)(end - suffix)) : NULL;
    return end;
}

/* Where other libraries may lie beside the ones that we prune, only the header's name can tell. */
static bool is_prunable(const Reader *reader, const char *path, bool system) {
    const LeanSettings *settings = reader->settings;
    EACH (folder, reader->libraries) {
        const char *name = path_below(path, *folder);
        if (!name)
            continue;
        bool shared = str_eq(path_name(*folder), "include") &&
                      !strs_any_glob(settings->unshared_folders, *folder);
        if (!shared || strs_any_glob(settings->known_headers, name))
            return true;
    }
    if (!system)
        return false;

    EACH (folder, settings->system_folders) {
        const char *name = str_after(path, *folder);
        if (name && (strs_any_glob(settings->c_headers, name) ||
                     strs_any_glob(settings->known_headers, name)))
            return true;
    }
    return strs_any_glob(settings->standard_folders, path);
}

static Owner owner_of(const Reader *reader, const char *spelling, bool system) {
    Arena *arena = reader->out->arena;
    const char *path = path_normal(arena, str_replace(arena, spelling, "\\\"", "\""));
    if (!is_prunable(reader, path, system))
        return OF_PROJECT;
    if (strs_any_glob(reader->settings->whole, path))
        return OF_WHOLE_LIBRARY;
    if (strs_any_glob(reader->settings->with_device_variables, path))
        return OF_DEVICE_LIBRARY;
    return OF_LIBRARY;
}

static void take_line_marker(Reader *reader, const char *quote, const char *end) {
    static const Owner owners[] = {OF_PROJECT, OF_WHOLE_LIBRARY, OF_DEVICE_LIBRARY, OF_LIBRARY};
    const char *flags = skip_quoted(quote);
    const char *file = str_slice(reader->out->arena, quote + 1,
                                 flags > quote + 1 ? (size_t)(flags - quote) - 2 : 0);
    const Owner *known = map_get(&reader->owners, file);
    if (!known) {
        known = &owners[owner_of(reader, file, memchr(flags, '3', (size_t)(end - flags)))];
        map_put(&reader->owners, file, known);
    }
    reader->owner = *known;
}

static void take_pragma(Reader *reader, Directive *directive) {
    Tokens *tokens = reader->out;
    const LeanSettings *settings = reader->settings;
    const char *line =
        str_slice(tokens->arena, tokens->text + directive->offset, directive->length);
    if (strs_any_glob(settings->pragmas_for_next, line))
        directive->reach = DIRECTIVE_FOR_NEXT;
    else if (strs_any_glob(settings->local_pragmas, line))
        directive->reach = DIRECTIVE_LOCAL;
    else if (strs_any_glob(settings->lasting_pragmas, line))
        return;
    else
        reader->after_pragma = true;

    for (const char *at = line; *at && !strs_any_glob(settings->nameless_pragmas, line);) {
        const char *end = *at == '"' ? skip_quoted(at) : skip_name(at);
        if (end > at && *at != '"')
            word_use_with_argument(tokens_word(tokens, at, (size_t)(end - at)));
        at = end + (end == at);
    }
}

static const char *take_directive(Reader *reader, const char *start) {
    Tokens *tokens = reader->out;
    const char *end = start + strcspn(start, "\n"),
               *quote = memchr(start, '"', (size_t)(end - start));
    Directive directive = {(uint32_t)(start - tokens->text), (uint32_t)(end - start)};
    if (start[1] == ' ' && isdigit((unsigned char)start[2]) && quote)
        take_line_marker(reader, quote, end);
    else
        take_pragma(reader, &directive);
    PUSH(tokens->arena, tokens->directives, directive);
    return end;
}

static const char *read_mark(const char *at, Token *token) {
    char first = at[0], second = at[1];
    token->kind = first == ':' && second == ':'            ? TOKEN_SCOPE
                  : first == '-' && second == '>'          ? TOKEN_ARROW
                  : first == second && strchr("&|", first) ? TOKEN_LOGICAL
                  : (second == '=' && strchr("<>=!", first)) || (first == '<' && second == '<')
                      ? TOKEN_COMPARISON
                      : (uint8_t)first;
    if (token->kind == TOKEN_COMPARISON && first == '<' && at[2] == (second == '=' ? '>' : '='))
        return at + 3;
    return at + (token->kind == (uint8_t)first ? 1 : 2);
}

static const char *read_token(Tokens *tokens, const char *at, Token *token) {
    token->kind = TOKEN_LITERAL;
    if (*at == '"' || *at == '\'')
        return skip_quoted(at);
    if (isdigit((unsigned char)*at))
        return read_number(tokens, at, token);
    if (!is_name_character(*at))
        return read_mark(at, token);
    const char *end = skip_name(at);
    if (*end == '"' && end[-1] == 'R' && end - at <= 3)
        return skip_raw_string(end);
    token->word = tokens_word(tokens, at, (size_t)(end - at));
    token->kind = token->word->kind;
    return end;
}

static bool pair_bracket(Reader *reader, uint32_t index) {
    Token *tokens = reader->out->tokens;
    uint8_t kind = tokens[index].kind;
    if (kind == '(' || kind == '[' || kind == '{') {
        if (reader->depth == MAX_NESTING)
            return false;
        reader->open[reader->depth++] = index;
    } else if (kind == ')' || kind == ']' || kind == '}') {
        Token *open = reader->depth ? &tokens[reader->open[--reader->depth]] : NULL;
        if (!open || open->kind != (kind == ')' ? '(' : kind == ']' ? '[' : '{'))
            return false;
        open->partner = (int32_t)(&tokens[index] - open);
        tokens[index].partner = -open->partner;
    }
    return true;
}

bool tokens_read(Arena *arena, const char *text, size_t size, StrList libraries,
                 const LeanSettings *settings, Tokens *out) {
    if (size >= INT32_MAX - 2 || strlen(text) != size)
        return false;
    /* Room for a token in every byte: pages that are never touched cost nothing. */
    *out = (Tokens){arena, text, arena_alloc(arena, (size + 2) * sizeof(Token)), .end = 1,
                    .words.arena = arena};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        StrList words = str_split(arena, keywords[i].words, " ");
        EACH (word, words)
            tokens_word(out, *word, strlen(*word))->kind = keywords[i].kind;
    }
    Reader reader = {out, libraries, settings, .owners.arena = arena};
    for (const char *at = text; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (*at == '#') {
            at = take_directive(&reader, at);
        } else {
            Token *token = &out->tokens[out->end];
            *token = (Token){.offset = (uint32_t)(at - text),
                             .owner = (uint8_t)reader.owner,
                             .follows_pragma = reader.after_pragma};
            reader.after_pragma = false;
            at = read_token(out, at, token);
            if (!pair_bracket(&reader, out->end++))
                return false;
        }
    }
    out->tokens[out->end].offset = (uint32_t)size;
    return !reader.depth;
}
