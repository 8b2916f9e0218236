/* From the libraries, versions and symbols that a module lacks to the reason that it lacks them. */
#include "verify/linking.h"

#include "base/path.h"
#include "base/version.h"
#include "os/demangle.h"
#include "rules/symbols.h"

#define NEW_ABI_TAG "B5cxx11"
#define LIBSTDCXX "libstdc++.so.6"

typedef struct {
    Arena *arena;
    Verifier *verifier;
    Library *module;
    Links links;
    FindingList findings;
} Linkage;

static bool is_owned_by(const Rules *rules, const char *symbol, Provider owner) {
    const SymbolOwner *row = symbol_owner(rules, symbol);
    return row && row->owner == owner;
}

static bool is_torch_library(const char *name) {
    return str_glob(name, "libtorch.so*") || str_glob(name, "libtorch_*") ||
           str_glob(name, "libc10[._]*") || str_glob(name, "libcaffe2*");
}

bool links_to_torch(const Rules *rules, const ElfFile *file) {
    EACH (name, file->needed)
        if (is_torch_library(*name))
            return true;
    EACH (symbol, file->imports)
        if (!symbol->weak && is_owned_by(rules, symbol->name, PROVIDER_TORCH))
            return true;
    return false;
}

bool uses_stable_abi(const Rules *rules, const ElfFile *file) {
    EACH (symbol, file->imports)
        if (str_starts(symbol->name, "_Z") && is_owned_by(rules, symbol->name, PROVIDER_TORCH))
            return false;
    return true;
}

bool borrows_stable_abi(const Rules *rules, const ElfFile *file) {
    EACH (name, file->needed)
        if (is_torch_library(*name))
            return false;
    return links_to_torch(rules, file) && uses_stable_abi(rules, file);
}

static Finding *add_fault(Linkage *c, FindingKind kind, const char *cause) {
    PUSH(c->arena, c->findings, finding_fault(kind, cause));
    Finding *finding = &c->findings.items[c->findings.count - 1];
    finding->undefined = c->links.symbols;
    return finding;
}

static const char *torch_title(const Linkage *c) {
    return str_fmt(c->arena, "torch %s", c->verifier->facts->torch.version);
}

/* The major version of CUDA that a library's name stands for, or 0. */
static int cuda_major_of(const Linkage *c, const char *name) {
    EACH (row, c->verifier->rules->cuda_libraries)
        if (strs_any_glob(row->names, name))
            return str_int(str_after(name, ".so."));
    return 0;
}

static void check_cuda_runtime(Linkage *c) {
    const Torch *torch = &c->verifier->facts->torch;
    EACH (name, c->module->file.needed) {
        int major = cuda_major_of(c, *name);
        bool found = closure_find(&c->links.closure, *name) && !c->verifier->elsewhere;
        if (!major || major == version_part(str_or(torch->cuda, "0"), 0) || (found && !torch->cuda))
            continue;
        Finding *finding = add_fault(
            c, FINDING_CUDA_RUNTIME,
            str_fmt(c->arena, "it was built for CUDA %d, and %s is for %s%s", major, torch_title(c),
                    torch->cuda ? "CUDA " : "the CPU", str_or(torch->cuda, "")));
        finding->library = *name;
        finding->fault = !found;
        PUSH(c->arena, finding->details,
             found ? str_fmt(c->arena, "it loads %s beside torch's own CUDA libraries",
                             closure_find(&c->links.closure, *name)->file.path)
                   : str_fmt(c->arena, "it needs %s, which this Python would not find", *name));
        return;
    }
}

static void check_libraries(Linkage *c) {
    bool told_of_cuda = c->findings.count && c->findings.items[0].fault;
    EACH (missing, c->links.closure.missing) {
        if (told_of_cuda &&
            (str_starts(missing->key, "libcu") || str_starts(missing->key, "libnv")))
            continue;
        bool of_torch = is_torch_library(missing->key);
        const char *other = str_has(missing->key, "cuda") && !c->verifier->facts->torch.cuda
                                ? "a torch with CUDA"
                                : "another torch";
        Finding *finding =
            of_torch ? add_fault(c, FINDING_OTHER_TORCH,
                                 str_fmt(c->arena, "it was built for %s: %s has no %s", other,
                                         torch_title(c), missing->key))
                     : add_fault(c, FINDING_MISSING_LIBRARY,
                                 str_fmt(c->arena, "%s needs %s, which this Python would not find",
                                         path_name(missing->value), missing->key));
        finding->library = missing->key;
        if (!of_torch)
            finding->fix = "install that library, or add its folder to LD_LIBRARY_PATH";
        return;
    }
}

static void say_which_copy(Linkage *c, Finding *finding, const Library *copy) {
    Arena *arena = c->arena;
    Loader *loader = &c->verifier->loader;
    Found own =
        loader_search(loader, copy->loaded ? c->module : copy->needed_by, library_name(copy));
    finding->library = copy->file.path;
    PUSH(arena, finding->details,
         str_fmt(arena, "this Python loads %s, because %s", copy->file.path,
                 copy->loaded ? loader_reason(loader, copy) : own.reason));
    if (copy->loaded && own.library && own.library->file.versions.count > copy->file.versions.count)
        PUSH(arena, finding->details,
             str_fmt(arena, "the newer %s is passed over, since a library that is loaded stays",
                     own.library->file.path));
}

static const LackedVersion *newest_lacked(const Linkage *c, const char *name) {
    const LackedVersion *newest = NULL;
    EACH (lacked, c->links.versions) {
        const char *kind = str_starts(lacked->version, "GLIBC_") ? "libc.so.6" : lacked->name;
        if (str_eq(kind, name) && (!newest || version_compare(str_after(lacked->version, "_"),
                                                              str_after(newest->version, "_")) > 0))
            newest = lacked;
    }
    return newest;
}

static void add_lacked_version(Linkage *c, const LackedVersion *lacked, FindingKind kind,
                               const char *cause) {
    Arena *arena = c->arena;
    if (!lacked)
        return;
    Finding *finding = add_fault(c, kind, cause);
    const char *family = str_fmt(arena, "%s_", str_until(arena, lacked->version, "_"));
    const char *offered = lacked->copy ? elf_newest_version(&lacked->copy->file, family)
                                       : links_offered(arena, c->verifier->facts, lacked->version);
    finding->version = lacked->version;
    finding->library = lacked->name;
    PUSH(arena, finding->details,
         str_fmt(arena, "it needs %s of %s, which ends at %s%s", lacked->version, lacked->name,
                 family, str_or(offered, "0")));
    if (lacked->copy && kind != FINDING_GLIBC)
        say_which_copy(c, finding, lacked->copy);
}

static const char old_libstdcxx[] =
    "it was built by a newer g++ than this Python's libstdc++ is from";

static void check_versions(Linkage *c) {
    add_lacked_version(c, newest_lacked(c, "libc.so.6"), FINDING_GLIBC,
                       "it was built on a system with a newer glibc than the target's");
    add_lacked_version(c, newest_lacked(c, LIBSTDCXX), FINDING_LIBSTDCXX, old_libstdcxx);
    EACH (lacked, c->links.versions)
        if (!str_starts(lacked->version, "GLIBC_") && !str_eq(lacked->name, LIBSTDCXX) &&
            newest_lacked(c, lacked->name) == lacked)
            add_lacked_version(
                c, lacked, FINDING_LIBRARY_VERSION,
                str_fmt(c->arena, "it was built with a newer %s than the one here", lacked->name));
}

static StrList lacked_of(const Linkage *c, Provider owner) {
    StrList symbols = {0};
    EACH (symbol, c->links.symbols)
        if (owner ? is_owned_by(c->verifier->rules, *symbol, owner)
                  : !symbol_owner(c->verifier->rules, *symbol))
            PUSH(c->arena, symbols, *symbol);
    return symbols;
}

static Finding *add_lacked_symbols(Linkage *c, StrList symbols, FindingKind kind,
                                   const char *cause) {
    Arena *arena = c->arena;
    Finding *finding = add_fault(c, kind, cause);
    const SymbolOwner *owner = symbol_owner(c->verifier->rules, symbols.items[0]);
    finding->symbol = demangle(arena, symbols.items[0]);
    finding->library = owner ? owner->library : NULL;
    PUSH(arena, finding->details,
         str_fmt(arena, "%s lacks %s%s", str_or(finding->library, "each library that it loads"),
                 finding->symbol,
                 symbols.count > 1 ? str_fmt(arena, " (and %zu more)", symbols.count - 1) : ""));
    return finding;
}

/* 1 or 0, or -1 when the symbol does not show it. */
static int string_abi_of(Arena *arena, const char *symbol) {
    if (str_has(symbol, "St7__cxx11") || str_has(symbol, NEW_ABI_TAG))
        return 1;
    const char *name = str_has(symbol, "Ss") ? demangle(arena, symbol) : "";
    return str_has(name, "std::string") || str_has(name, "std::basic_string<") ? 0 : -1;
}

/* A function that only returns a string differs between the two ABIs by a tag alone. */
static bool is_defined_with_tag(const Linkage *c, const char *symbol) {
    EACH (library, c->links.closure.libraries)
        EACH (export, (*library)->file.exports)
            if (strlen(*export) == strlen(symbol) + strlen(NEW_ABI_TAG) &&
                str_has(*export, NEW_ABI_TAG) &&
                str_eq(str_replace(c->arena, *export, NEW_ABI_TAG, ""), symbol))
                return true;
    return false;
}

static Library *unnamed_owner(const Linkage *c, const char *symbol) {
    EACH (library, c->verifier->loader.loaded)
        if (library_defines(c->arena, *library, symbol))
            return *library;
    return NULL;
}

static void add_unlinked(Linkage *c, StrList symbols) {
    const char *name = library_name(unnamed_owner(c, symbols.items[0]));
    Finding *finding = add_fault(c, FINDING_UNDEFINED_SYMBOL,
                                 str_fmt(c->arena, "it uses %s but was not linked with it", name));
    finding->symbol = demangle(c->arena, symbols.items[0]);
    finding->library = name;
    PUSH(c->arena, finding->details, str_fmt(c->arena, "it needs %s", finding->symbol));
}

static void check_torch_symbols(Linkage *c) {
    Arena *arena = c->arena;
    int abi = c->verifier->facts->torch.cxx11_abi;
    StrList symbols = lacked_of(c, PROVIDER_TORCH), of_abi = {0}, of_release = {0}, unlinked = {0};
    EACH (symbol, symbols) {
        int shown = string_abi_of(arena, *symbol);
        bool by_abi = shown == !abi || (abi && shown < 0 && is_defined_with_tag(c, *symbol));
        StrList *list = by_abi ? &of_abi : unnamed_owner(c, *symbol) ? &unlinked : &of_release;
        PUSH(arena, *list, *symbol);
    }
    if (of_release.count)
        add_lacked_symbols(c, of_release, FINDING_OTHER_TORCH,
                           str_fmt(arena, "it was built for another torch than %s",
                                   c->verifier->facts->torch.version));
    if (of_abi.count)
        add_lacked_symbols(c, of_abi, FINDING_CXX11_ABI,
                           str_fmt(arena,
                                   "it was built with the other C++11 ABI: it has "
                                   "_GLIBCXX_USE_CXX11_ABI=%d, and %s has %d",
                                   !abi, torch_title(c), abi));
    if (unlinked.count)
        add_unlinked(c, unlinked);
}

static void check_symbols(Linkage *c) {
    check_torch_symbols(c);
    StrList standard = lacked_of(c, PROVIDER_LIBSTDCXX), python = lacked_of(c, PROVIDER_PYTHON),
            others = lacked_of(c, PROVIDER_NONE);
    const Library *copy = map_get(&c->verifier->loader.by_name, LIBSTDCXX);
    if (standard.count && copy && !newest_lacked(c, LIBSTDCXX))
        say_which_copy(c, add_lacked_symbols(c, standard, FINDING_LIBSTDCXX, old_libstdcxx), copy);
    if (python.count)
        add_lacked_symbols(c, python, FINDING_OTHER_PYTHON,
                           str_fmt(c->arena, "it was built for another Python than %s",
                                   c->verifier->facts->python.version));
    if (others.count && unnamed_owner(c, others.items[0]))
        add_unlinked(c, others);
    else if (others.count && !c->links.versions.count)
        add_lacked_symbols(c, others, FINDING_UNDEFINED_SYMBOL,
                           "a source file or a library was left out when it was linked");

    if (c->links.symbols.count && !first_fault(c->findings))
        add_lacked_symbols(c, c->links.symbols, FINDING_UNDEFINED_SYMBOL,
                           "it was linked without a library that it uses");
}

FindingList linking_findings(Verifier *verifier, Library *module, Links links) {
    Linkage c = {verifier->arena, verifier, module, links};
    check_cuda_runtime(&c);
    if (!verifier->elsewhere)
        check_libraries(&c);
    check_versions(&c);

    /* A library that is missing may define any symbol. */
    if (!verifier->elsewhere && !links.closure.missing.count)
        check_symbols(&c);
    return c.findings;
}
