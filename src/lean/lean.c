#include "lean/lean.h"

#include "lean/markers.h"
#include "lean/reach.h"
#include "lean/runtime.h"

typedef struct {
    const Tokens *tokens;
    Buffer out;
    size_t done; /* bytes of the text that have been copied or dropped */
    const Directive *directive, *directives_end; /* the first that has not been passed */
} Writer;

static void copy_to(Writer *writer, size_t offset) {
    buffer_add_bytes(&writer->out, writer->tokens->text + writer->done, offset - writer->done);
    writer->done = offset;
}

static void drop_to(Writer *writer, size_t offset) {
    const char *text = writer->tokens->text, *end = text + offset;
    for (const char *at = text + writer->done; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        buffer_add_bytes(&writer->out, at, 1);
    writer->done = offset;
}

/* Line markers stay, since nvcc finds a file's dependencies in them. */
static void drop(Writer *writer, const Token *first, size_t end) {
    size_t after_previous = first[-1].offset, start = first->offset;
    for (; writer->directive < writer->directives_end && writer->directive->offset < end;
         writer->directive++) {
        const Directive *directive = writer->directive;
        bool inside = directive->offset > start;
        if (inside && writer->done < start)
            copy_to(writer, start);
        if (inside ? directive->reach != DIRECTIVE_LASTING
                   : directive->reach == DIRECTIVE_FOR_NEXT && directive->offset > after_previous) {
            (inside ? drop_to : copy_to)(writer, directive->offset);
            drop_to(writer, directive->offset + directive->length);
        } else if (inside) {
            drop_to(writer, directive->offset);
            copy_to(writer, directive->offset + directive->length);
        }
    }
    if (writer->done < start)
        copy_to(writer, start);
    drop_to(writer, end);
}

/* The `;` moves up to the name, since a pragma that stays may not come inside a declaration. */
static void drop_class_body(Writer *writer, const Token *name, size_t semicolon) {
    copy_to(writer, name->offset + strlen(name->word->text));
    buffer_add(&writer->out, ";");
    drop(writer, name + 1, semicolon + 1);
}

/* What is left is a declaration of an ordinary function. */
static void cut_out_body(Writer *writer, const Declaration *function) {
    for (const Token *at = function->first; at < function->head.name; at++) {
        if (at->kind != KEY_INLINE)
            continue;
        copy_to(writer, at->offset);
        drop_to(writer, at->offset + strlen(at->word->text));
    }

    const Token *body = function_body(function);
    if (!body)
        return;
    copy_to(writer, body->offset);
    buffer_add(&writer->out, ";");
    drop(writer, body, function->end[-1].offset + 1);
}

/* gcc takes the attribute after a linkage, and after the attributes in double brackets. */
static void have_emitted(Writer *writer, const Declaration *function) {
    const Token *at = function->first;
    while (at->kind == KEY_EXTERN || at->kind == TOKEN_LITERAL || at->kind == '[')
        at = token_skip(at);

    copy_to(writer, at->offset);
    if (function_body(function))
        buffer_add(&writer->out, "__attribute__((__used__)) ");
}

static const char *text_of(const Tokens *tokens, Outline outline, size_t size) {
    Writer writer = {tokens, {.arena = tokens->arena}, .directive = tokens->directives.items};
    writer.directives_end = writer.directive ? writer.directive + tokens->directives.count : NULL;
    Markers markers = {tokens, outline, .left.arena = tokens->arena};

    for (uint32_t index = 1; index < outline.count;) {
        const Declaration *declaration = &outline.items[index];
        const Head *head = &declaration->head;
        size_t last = declaration->end[-1].offset; /* of its `;` or `}` */
        bool is_open = declaration->fate == KEPT || declaration->place == OPENS_NAMESPACE;
        if (is_open && declaration->runtime == RUNTIME_CUT_OUT) {
            cut_out_body(&writer, declaration);
        } else if (is_open && declaration->runtime == RUNTIME_EMITTED) {
            have_emitted(&writer, declaration);
        } else if (!is_open && declaration->fate == DROPPED) {
            drop(&writer, declaration->first, last + 1);
            buffer_add(&writer.out, marker_for(&markers, index));
        } else if (!is_open && head->kind == HEAD_CLASS) {
            drop_class_body(&writer, head->name, last);
        }
        index = is_open ? index + 1 : declaration->next;
    }
    copy_to(&writer, size);
    return buffer_text(&writer.out);
}

static Word *word_for(Tokens *tokens, const char *text) {
    return tokens_word(tokens, text, strlen(text));
}

/* Returns the part that can be had. */
static LeanPart mark_part(Outline outline, const BindingSettings *settings, LeanPart wanted) {
    if (wanted == PART_RUNTIME && runtime_mark(outline, settings, RUNTIME_EMITTED))
        return PART_RUNTIME;

    bool may_cut = wanted == PART_WITHOUT_RUNTIME && runtime_suits_project(outline, settings);
    if (may_cut && runtime_mark(outline, settings, RUNTIME_CUT_OUT))
        return PART_WITHOUT_RUNTIME;
    return PART_ALL;
}

const char *lean_part(Arena *arena, const char *text, size_t size, StrList libraries,
                      const LeanSettings *settings, LeanPart *part) {
    Tokens tokens;
    if (!tokens_read(arena, text, size, libraries, settings, &tokens))
        return NULL;

    EACH (name, settings->implied)
        word_use_everywhere(word_for(&tokens, *name));
    EACH (name, settings->implied_with_argument)
        word_use_with_argument(word_for(&tokens, *name));
    EACH (name, settings->seldom_made)
        word_for(&tokens, *name)->is_seldom_made = true;
    EACH (name, settings->unconverted_operands)
        word_for(&tokens, *name)->is_unconverted_operand = true;
    EACH (name, settings->idle_namespaces)
        word_for(&tokens, *name)->is_idle = true;
    EACH (overload, settings->optional_overloads)
        word_for(&tokens, overload->key)->optional_with = word_for(&tokens, overload->value);

    Outline outline = outline_read(&tokens);
    *part = mark_part(outline, &settings->bindings, *part);
    Roots roots = *part == PART_RUNTIME ? ROOTS_OF_RUNTIME : ROOTS_OF_FILE;
    reach_mark(outline, roots, word_for(&tokens, "operator"));
    return text_of(&tokens, outline, size);
}

const char *lean_text(Arena *arena, const char *text, size_t size, StrList libraries,
                      const LeanSettings *settings) {
    return lean_part(arena, text, size, libraries, settings, &(LeanPart){PART_ALL});
}
