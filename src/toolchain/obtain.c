#include "toolchain/obtain.h"

#include "probe/probe.h"
#include "toolchain/fetched.h"
#include "toolchain/test_compile.h"

#include <stdlib.h>

/* Beyond this, more downloads are unlikely to help. */
enum { MAX_SETBACKS = 3 };

bool search_start(const Session *session, const char *arch_option, const char *former,
                  Search *out) {
    const Settings *settings = &session->settings;
    *out = (Search){{.cuda_option = settings->cuda,
                     .cxx_option = settings->cxx,
                     .may_fetch = true,
                     .offline = settings->offline,
                     .store = store_folder(session->arena)}};
    if (!settings->facts || !settings->dry_run) /* else the tools are not this machine's */
        out->needs.spent_offers = store_names(session->arena);

    Pair list = {"TORCH_CUDA_ARCH_LIST", getenv("TORCH_CUDA_ARCH_LIST")};
    if (arch_option)
        list = (Pair){"--arch", arch_option};
    else if (former)
        list = (Pair){"the old install", former};
    bool parsed = arch_request_parse(session->arena, session->rules, list.value, list.key,
                                     &out->needs.architectures, session->diags);
    out->needs.architectures.inherited = !arch_option;
    if (!settings->facts)
        out->needs.architectures.caveat = cluster_caveat(session->arena);
    return parsed;
}

bool obtain_offer(const Session *session, const Offer *offer) {
    Fetcher fetcher = {session->client, session->facts->python.version,
                       &session->rules->download_settings};
    if (!store_fetch(&fetcher, offer, session->diags))
        return false;

    strs_add_new(session->arena, &session->state->fetched, offer->name);
    session_probe_tools(session);
    return true;
}

static void count_setback(Search *search) {
    if (++search->setbacks >= MAX_SETBACKS)
        search->needs.may_fetch = false;
}

static void exclude(const Session *session, Search *search, const Toolchain *toolchain,
                    const TestVerdict *verdict) {
    Arena *arena = session->arena;
    const Toolkit *toolkit = toolchain->toolkit;
    Exclusion exclusion = {.reason =
                               str_fmt(arena, "it failed a test compile: %s", verdict->error)};
    StrList titles = {0};
    if (toolkit && verdict->blames != CULPRIT_COMPILER) {
        exclusion.toolkit_root = toolkit->root;
        PUSH(arena, titles, toolkit_title(arena, toolkit));
    }
    if (!toolkit || verdict->blames != CULPRIT_TOOLKIT) {
        exclusion.compiler_path = toolchain->compiler->path;
        PUSH(arena, titles, compiler_title(arena, toolchain->compiler));
    }
    SAY(session->diags, LEVEL_NOTE, "passing over %s: %s", strs_join(arena, titles, " with "),
        exclusion.reason);

    /* A toolkit that fails with two fetched compilers is itself the likely cause. */
    bool with_fetched_compiler = str_eq(toolchain->compiler->origin, ORIGIN_FETCHED);
    EACH (earlier, search->needs.exclusions)
        if (with_fetched_compiler && str_eq(earlier->toolkit_root, exclusion.toolkit_root) &&
            str_starts(earlier->compiler_path, search->needs.store))
            exclusion.compiler_path = NULL;
    PUSH(arena, search->needs.exclusions, exclusion);
    PUSH(arena, search->failed_verdicts, verdict->question);
    if (with_fetched_compiler || (toolkit && str_eq(toolkit->origin, ORIGIN_FETCHED)))
        count_setback(search);
}

bool obtain_toolchain(const Session *session, Search *search, Rigour rigour, Toolchain *out) {
    Arena *arena = session->arena;
    Session fetching = session_attempt(session);
    while (resolve_toolchain(arena, session->facts, session->rules, &search->needs, out,
                             session->diags)) {
        StrList downloads = toolchain_downloads(arena, out);
        if (downloads.count && !session->settings.only_plans) {
            const char *name = downloads.items[0];
            strs_add_new(arena, &search->needs.spent_offers, name);
            if (obtain_offer(&fetching,
                             offer_named(arena, session->rules, &session->facts->machine, name)))
                continue;
            SAY(session->diags, LEVEL_WARNING, "%s could not be fetched; looking for another way",
                name);
            count_setback(search);
            continue;
        }
        if (downloads.count || rigour == UNTESTED)
            return true;

        Session testing = *session;
        testing.settings.only_plans |= rigour == AS_LAST_TESTED;
        TestVerdict verdict;
        if (!test_compile(&testing, search, out, &verdict))
            return false;
        if (verdict.blames == CULPRIT_NONE)
            return true;
        exclude(session, search, out, &verdict);
    }

    /* The user is about to mend the machine, which is then tested afresh. */
    EACH (question, search->failed_verdicts)
        if (!session->settings.only_plans)
            memo_forget(arena, *question);
    return diag_adopt(session->diags, fetching.diags);
}

bool obtain_for_torch(const Session *session, Search *search, Toolchain *out) {
    search->needs.cuda = session->facts->torch.cuda != NULL;
    return obtain_toolchain(session, search, TESTED, out);
}

const char *toolchain_title(Arena *arena, const Toolchain *toolchain) {
    const char *host = str_fmt(arena, "%s (%s)", compiler_title(arena, toolchain->compiler),
                               toolchain->compiler->path);
    if (!toolchain->toolkit)
        return host;
    return str_fmt(arena, "%s (%s) and %s, for %s", toolkit_title(arena, toolchain->toolkit),
                   toolchain->toolkit->root, host,
                   strs_join(arena, arch_list_names(arena, toolchain->architectures.list), ", "));
}
