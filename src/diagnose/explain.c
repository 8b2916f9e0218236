/* Programs and people break lines anywhere, so a pattern is matched with all white space left out,
 * against a few lines at a time. */
#include "diagnose/explain.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_JOINED = 5, MOST_TRIED = 2000 };

typedef struct {
    Arena *arena;
    const Rules *rules;
    PastedLines lines;
    const char *squeezed;
    size_t *starts; /* of each line in it, and of its end */
    bool of_build;
    VEC(Reading) readings;
} Log;

static void add_squeezed(Buffer *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, " \t");
        buffer_add_bytes(out, text, length);
        text += length + strspn(text + length, " \t");
    }
}

/* Source that a traceback or a compiler quotes holds messages that were never raised. */
static bool is_evidence(const char *line) {
    const char *code = line + strspn(line, "❱ ");
    size_t digits = strspn(code, "0123456789");
    return !str_starts(code + digits + strspn(code + digits, " "), "raise ") &&
           !str_starts(code, "assert ") &&
           !(digits && code[digits] == ' ' && strchr(" |", code[digits + 1])) &&
           !str_has(line, ": warning") && !str_has(line, ": note");
}

static void squeeze(Log *log) {
    Buffer text = {.arena = log->arena};
    log->starts = arena_alloc(log->arena, (log->lines.count + 1) * sizeof *log->starts);
    for (size_t i = 0; i < log->lines.count; i++) {
        if (is_evidence(log->lines.items[i].text))
            add_squeezed(&text, log->lines.items[i].text);
        log->starts[i + 1] = text.length;
    }
    log->squeezed = buffer_text(&text);
}

static size_t line_at(const Log *log, size_t offset) {
    size_t low = 0, high = log->lines.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(log->starts[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

static const char *longest_literal(Arena *arena, const char *pattern) {
    const char *longest = "";
    while (*pattern) {
        const char *piece = str_until(arena, pattern, "*?[");
        longest = strlen(piece) > strlen(longest) ? piece : longest;
        pattern += strlen(piece);
        pattern += *pattern == '[' ? strcspn(pattern, "]") : 0;
        pattern += *pattern != '\0';
    }
    return longest;
}

static PastedLine joined(const Log *log, size_t first, size_t count, const char *between) {
    StrList texts = {0};
    for (size_t i = first; i < first + count && i < log->lines.count; i++)
        PUSH(log->arena, texts, log->lines.items[i].text);
    return (PastedLine){log->lines.items[first].number, strs_join(log->arena, texts, between)};
}

/* Whether it is plainly not the rest of the line before. */
static bool starts_afresh(const char *line) {
    return str_starts(line, "Traceback") || str_starts(line, "File \"") ||
           str_glob(line, "*Error: *") || str_starts(line, "FAILED") ||
           str_glob(line, "[[][0-9]*/*");
}

/* The fewest lines, `line` among them, that match. */
static PastedLine match_around(const Log *log, const char *pattern, size_t line) {
    for (size_t count = 1; count <= MOST_JOINED; count++) {
        for (size_t first = line + 1 > count ? line + 1 - count : 0;
             first <= line && first + count <= log->lines.count; first++) {
            Arena scratch = {0};
            bool matches = str_glob(str_slice(&scratch, log->squeezed + log->starts[first],
                                              log->starts[first + count] - log->starts[first]),
                                    pattern);
            arena_free(&scratch);
            for (size_t i = first + 1; matches && i < first + count; i++)
                matches = !starts_afresh(log->lines.items[i].text);
            if (matches)
                return joined(log, first, count, " ");
        }
    }
    return (PastedLine){0};
}

static PastedLine find_pattern(const Log *log, const char *written) {
    Buffer pattern = {.arena = log->arena};
    add_squeezed(&pattern, written);
    const char *literal = longest_literal(log->arena, buffer_text(&pattern)), *hit = log->squeezed;
    for (int tried = 0; *literal && tried < MOST_TRIED && (hit = strstr(hit, literal)); tried++) {
        size_t line = line_at(log, (size_t)(hit - log->squeezed));
        PastedLine found = match_around(log, pattern.text, line);
        if (found.text)
            return found;
        hit = log->squeezed + log->starts[line + 1];
    }
    return (PastedLine){0};
}

/* Each name that a compiler did not know, with its line's number. */
typedef struct {
    Complaints complaints;
    PastedLine line;
} Unknown;
typedef VEC(Unknown) UnknownList;

static UnknownList unknown_names(const Log *log) {
    static const char *const joints[] = {" ", " ", ""};
    UnknownList unknowns = {0};
    for (size_t i = 0; i < log->lines.count && unknowns.count < MOST_TRIED; i++) {
        if (!str_has(log->lines.items[i].text, "error") || !is_evidence(log->lines.items[i].text))
            continue;
        for (size_t way = 0; way < COUNT_OF(joints); way++) {
            PastedLine line = joined(log, i, way ? 3 : 1, joints[way]);
            Complaints complaints = complaints_in(log->arena, log->rules, line.text);
            complaints.lines = (StrList){0};
            if (!complaints.unknown.count)
                continue;
            PUSH(log->arena, unknowns, (Unknown){complaints, line});
            break;
        }
    }
    return unknowns;
}

static void look_for(Log *log, UnknownList unknowns, Explanation row) {
    if (row.only_in_builds && !log->of_build)
        return;
    Reading reading = {row};
    const char *name = NULL;
    EACH (unknown, unknowns)
        if (!name && (name = symptom_shown(log->arena, &row.symptom, &unknown->complaints)))
            reading.evidence = unknown->line;
    EACH (pattern, row.symptom.errors) {
        PastedLine found = find_pattern(log, *pattern);
        if (found.text && (!reading.evidence.text || found.number < reading.evidence.number))
            reading.evidence = found;
    }
    if (!reading.evidence.text)
        return;
    reading.explanation.cause = str_replace(log->arena, row.cause, "@", str_or(name, "a name"));
    PUSH(log->arena, log->readings, reading);
}

static bool comes_before(const Reading *a, const Reading *b) {
    if (a->explanation.follow_up != b->explanation.follow_up)
        return b->explanation.follow_up;
    return a->evidence.number < b->evidence.number;
}

static Explanation of_repair(const Repair *repair) {
    return (Explanation){.symptom = repair->symptom,
                         .kind = repair->kind,
                         .cause = repair->cause,
                         .command = "extbuild TARGET",
                         .fix = "take a release of the project that has mended it",
                         .only_in_builds = true};
}

/* Of two rows that fit one line, the earlier one wins, and repairs come before explanations. */
Verdict explain_log(Arena *arena, const Rules *rules, PastedLines lines) {
    Log log = {arena, rules, lines};
    squeeze(&log);
    EACH (sign, rules->build_signs)
        log.of_build |= find_pattern(&log, *sign).text != NULL;
    UnknownList unknowns = unknown_names(&log);
    log.of_build |= unknowns.count > 0;
    EACH (repair, rules->repairs)
        if (repair->cause)
            look_for(&log, unknowns, of_repair(repair));
    EACH (row, rules->explanations)
        look_for(&log, unknowns, *row);
    Verdict verdict = {0};
    EACH (reading, log.readings)
        if (!verdict.first.evidence.text || comes_before(reading, &verdict.first))
            verdict.first = *reading;
    int last = verdict.first.evidence.number;
    EACH (reading, log.readings) {
        if (reading->explanation.follow_up && reading->evidence.number != last &&
            reading->evidence.number != verdict.first.evidence.number) {
            PUSH(arena, verdict.consequences, *reading);
            last = reading->evidence.number;
        }
    }
    return verdict;
}
