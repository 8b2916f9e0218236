#include "steps/ptx.h"

#include <ctype.h>

size_t ptx_word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '$')
        length++;
    return length;
}

/* Past the comment or the string that starts here, or else `at` itself. */
static const char *skip_quoted(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*')
        return str_or(str_after(at + 2, "*/"), at + strlen(at));
    if (at[0] == '"')
        return str_or(str_after(at + 1, "\""), at + strlen(at));
    return at;
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        const char *next = *at == '/' ? skip_quoted(at) : at;
        if (next == at)
            return at;
        at = next;
    }
}

/* A statement ends with its body, or with a semicolon outside all braces. NULL if it never does. */
static const char *statement_end(const char *at, bool *has_body) {
    int depth = 0;
    bool has_value = false; /* then braces hold a variable's elements */
    for (at += strcspn(at, "{};=/\""); *at; at += strcspn(at, "{};=/\"")) {
        const char *next = skip_quoted(at);
        if (next != at) {
            at = next;
            continue;
        }

        char mark = *at++;
        has_value |= mark == '=' && depth == 0;
        depth += (mark == '{') - (mark == '}');
        *has_body = mark == '}' && !has_value;
        if (depth == 0 && (mark == ';' || *has_body))
            return at;
    }
    return NULL;
}

/* The first word outside parentheses that is no directive and no number. */
static const char *find_name(const char *at, const char *end) {
    for (int depth = 0; at < end; at++) {
        depth += (*at == '(') - (*at == ')');
        bool starts_name = ptx_word_length(at) && !isdigit((unsigned char)*at);
        bool follows_space = isspace((unsigned char)at[-1]) || at[-1] == ')';
        if (depth == 0 && starts_name && follows_space)
            return at;
    }
    return NULL;
}

static bool has_any(const char *text, StrList parts) {
    EACH (part, parts)
        if (str_has(text, *part))
            return true;
    return false;
}

/* Returns the statement's end, or NULL. */
static const char *read_statement(Arena *arena, const char *start, PtxStatement *out) {
    const char *first = str_until(arena, start, " \t\n");
    bool is_header = strs_has(STRS(arena, ".version", ".target", ".address_size"), first);
    if (is_header || str_eq(first, ".file")) {
        out->kind = is_header ? PTX_HEADER : PTX_FILE;
        return start + strcspn(start, "\n");
    }

    bool has_body = false;
    const char *end = statement_end(start, &has_body);
    if (end && str_eq(first, ".section")) {
        out->kind = PTX_SECTION;
        out->name = str_until(arena, skip_blanks(start + strlen(first)), " \t\n{");
        return end;
    }

    const char *name = end && *start == '.' ? find_name(start + 1, end) : NULL;
    if (!name)
        return NULL;
    out->name = str_slice(arena, name, ptx_word_length(name));

    const char *directives = str_slice(arena, start, (size_t)(name - start));
    if (str_has(directives, ".entry"))
        out->kind = has_body ? PTX_KERNEL : PTX_PROTOTYPE;
    else if (str_has(directives, ".func"))
        out->kind = has_body ? PTX_FUNCTION : PTX_PROTOTYPE;
    else if (has_any(directives, STRS(arena, ".global", ".const", ".shared")))
        out->kind = PTX_VARIABLE;
    else
        return NULL;
    return end;
}

bool ptx_read(Arena *arena, const char *text, PtxStatements *out) {
    *out = (PtxStatements){0};
    for (const char *at = skip_blanks(text); *at;) {
        PtxStatement statement = {0};
        const char *end = read_statement(arena, at, &statement);
        if (!end)
            return false;

        statement.text = str_slice(arena, at, (size_t)(end - at));
        PUSH(arena, *out, statement);
        at = skip_blanks(end);
    }
    return true;
}
