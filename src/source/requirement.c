#include "source/requirement.h"

#include "base/version.h"

#include <regex.h>

/* "torch" where a requirement can start, a range, and the end of the requirement. */
#define TORCH_REQUIREMENT                                                                          \
    "(^[ \t]*|[\"']|^install_requires *= *)torch(\\[[a-z,-]*\\])?(: *[\"']?| *\\(?)"               \
    "(([<>=!~]=?|==) *[0-9][0-9a-z.*+]*( *, *[<>=!~]=? *[0-9][0-9a-z.*+]*)*)\\)?[ \t]*([\"']|$)"

enum { RANGE_GROUP = 4 };

const char *stated_torch_range(Arena *arena, const char *text) {
    regex_t pattern;
    regcomp(&pattern, TORCH_REQUIREMENT, REG_EXTENDED);
    StrList lines = str_split(arena, text, "\r\n");
    const char *range = NULL;
    EACH (line, lines) {
        const char *code = str_until(arena, *line, "#");
        regmatch_t groups[RANGE_GROUP + 1];
        if (range || regexec(&pattern, code, COUNT_OF(groups), groups, 0) != 0)
            continue;
        const char *found =
            str_slice(arena, code + groups[RANGE_GROUP].rm_so,
                      (size_t)(groups[RANGE_GROUP].rm_eo - groups[RANGE_GROUP].rm_so));
        range = version_range_valid(found) ? found : NULL;
    }
    regfree(&pattern);
    return range;
}
