#include "base/shell.h"

#include <ctype.h>

const char *shell_quote(Arena *arena, const char *word) {
    bool plain = *word != '\0';
    for (const char *c = word; *c; c++)
        plain = plain && (isalnum((unsigned char)*c) || strchr("_-+=.,/:@%", *c));
    return plain ? word : str_fmt(arena, "'%s'", str_replace(arena, word, "'", "'\\''"));
}

const char *shell_join(Arena *arena, StrList words) {
    StrList quoted = {0};
    EACH (word, words)
        PUSH(arena, quoted, shell_quote(arena, *word));
    return strs_join(arena, quoted, " ");
}

static const char *read_word(const char *text, Buffer *word) {
    char quote = 0;
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '\'' || *text == '"'))
            quote = *text;
        else if (*text == '\\' && text[1] &&
                 (!quote || (quote == '"' && strchr("\"\\$`", text[1]))))
            buffer_add_bytes(word, ++text, 1);
        else
            buffer_add_bytes(word, text, 1);
    }
    return text;
}

StrList shell_split(Arena *arena, const char *text) {
    StrList words = {0};
    while (text && *(text += strspn(text, " \t\r\n\v\f"))) {
        Buffer word = {.arena = arena};
        text = read_word(text, &word);
        PUSH(arena, words, buffer_text(&word));
    }
    return words;
}
