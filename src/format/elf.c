#include "format/elf.h"

#include "base/version.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VERSION_INDEX_MASK = 0x7fff };
/* From the x86-64 psABI; <elf.h> has it only from glibc 2.33. */
#define X86_ISA_NEEDED 0xc0008002U

typedef struct {
    Arena *arena;
    int file;
    Elf *elf;
} Reader;

typedef struct {
    Elf_Data *data; /* NULL when the file has no such section */
    GElf_Shdr header;
} Section;

typedef struct {
    int index;
    const char *name;
} VersionName;
typedef VEC(VersionName) VersionNames;

static bool open_elf(Reader *reader, const char *path) {
    elf_version(EV_CURRENT);
    reader->file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    reader->elf = reader->file < 0 ? NULL : elf_begin(reader->file, ELF_C_READ_MMAP, NULL);
    return reader->elf && elf_kind(reader->elf) == ELF_K_ELF;
}

static void close_elf(const Reader *reader) {
    elf_end(reader->elf);
    if (reader->file >= 0)
        close(reader->file);
}

static const char *string_at(const Reader *reader, size_t table, size_t offset) {
    return str_copy(reader->arena, str_or(elf_strptr(reader->elf, table, offset), ""));
}

/* The first section of a type, and of a name if one is given. */
static Section find_section(const Reader *reader, GElf_Word type, const char *name) {
    Section section = {0};
    size_t names = 0;
    elf_getshdrstrndx(reader->elf, &names);
    for (Elf_Scn *next = NULL; !section.data && (next = elf_nextscn(reader->elf, next));)
        if (gelf_getshdr(next, &section.header) && section.header.sh_type == type &&
            (!name || str_eq(elf_strptr(reader->elf, names, section.header.sh_name), name)))
            section.data = elf_getdata(next, NULL);
    return section;
}

static void read_dynamic(const Reader *reader, ElfFile *out) {
    Section section = find_section(reader, SHT_DYNAMIC, NULL);
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(section.data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME && entry.d_tag != DT_RPATH &&
            entry.d_tag != DT_RUNPATH)
            continue;
        const char *text = string_at(reader, section.header.sh_link, entry.d_un.d_val);
        if (entry.d_tag == DT_NEEDED)
            PUSH(reader->arena, out->needed, text);
        else if (entry.d_tag == DT_SONAME)
            out->soname = text;
        else
            strs_extend(reader->arena, entry.d_tag == DT_RPATH ? &out->rpath : &out->runpath,
                        str_split(reader->arena, text, ":"));
    }
}

/* libelf takes an int, in which an offset from a damaged file could wrap round to an earlier entry.
 * It refuses -1. */
static int offset_of(size_t at) {
    return at <= INT_MAX ? (int)at : -1;
}

static void read_defined_versions(const Reader *reader, ElfFile *out) {
    Section section = find_section(reader, SHT_GNU_verdef, NULL);
    GElf_Verdef version = {.vd_next = 1};
    GElf_Verdaux name;
    for (size_t at = 0; version.vd_next && gelf_getverdef(section.data, offset_of(at), &version);
         at += version.vd_next)
        if (gelf_getverdaux(section.data, offset_of(at + version.vd_aux), &name))
            PUSH(reader->arena, out->versions,
                 string_at(reader, section.header.sh_link, name.vda_name));
}

static VersionNames read_needed_versions(const Reader *reader, ElfFile *out) {
    Section section = find_section(reader, SHT_GNU_verneed, NULL);
    VersionNames names = {0};
    /* In a damaged file, every library could lead to the same long list. */
    size_t most = section.data ? section.data->d_size / sizeof(GElf_Vernaux) : 0;
    GElf_Verneed library = {.vn_next = 1};
    for (size_t at = 0; library.vn_next && gelf_getverneed(section.data, offset_of(at), &library);
         at += library.vn_next) {
        const char *file = string_at(reader, section.header.sh_link, library.vn_file);
        GElf_Vernaux version = {.vna_next = 1};
        for (size_t inner = at + library.vn_aux;
             names.count < most && version.vna_next &&
             gelf_getvernaux(section.data, offset_of(inner), &version);
             inner += version.vna_next) {
            const char *name = string_at(reader, section.header.sh_link, version.vna_name);
            PUSH(reader->arena, out->needed_versions, (Pair){file, name});
            PUSH(reader->arena, names, (VersionName){version.vna_other & VERSION_INDEX_MASK, name});
        }
    }
    return names;
}

static const char *version_of(Elf_Data *indexes, VersionNames names, int symbol) {
    GElf_Versym index;
    if (!gelf_getversym(indexes, symbol, &index))
        return NULL;
    EACH (name, names)
        if (name->index == (index & VERSION_INDEX_MASK))
            return name->name;
    return NULL;
}

static void read_symbols(const Reader *reader, VersionNames versions, ElfFile *out) {
    Section symbols = find_section(reader, SHT_DYNSYM, NULL);
    Elf_Data *indexes = find_section(reader, SHT_GNU_versym, NULL).data;
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(symbols.data, i, &symbol); i++) {
        int binding = GELF_ST_BIND(symbol.st_info);
        if (binding == STB_LOCAL)
            continue;
        const char *name = string_at(reader, symbols.header.sh_link, symbol.st_name);
        if (symbol.st_shndx == SHN_UNDEF)
            PUSH(reader->arena, out->imports,
                 (ElfImport){name, version_of(indexes, versions, i), binding == STB_WEAK});
        else
            PUSH(reader->arena, out->exports, name);
    }
}

/* The section is one note: a header of four words, then properties, each a type, a size and data
 * padded to 8 bytes. Bit N of the needed ISA stands for level N + 1. */
static void read_cpu_level(const Reader *reader, ElfFile *out) {
    const Elf_Data *data = find_section(reader, SHT_NOTE, ".note.gnu.property").data;
    uint32_t property[3];
    for (size_t at = 4 * sizeof(uint32_t);
         data && data->d_buf && at + sizeof property <= data->d_size;
         at += 2 * sizeof(uint32_t) + (((size_t)property[1] + 7) & ~(size_t)7)) {
        memcpy(property, (const char *)data->d_buf + at, sizeof property);
        for (int bit = 1; property[0] == X86_ISA_NEEDED && bit < 4; bit++)
            if (property[2] >> bit & 1)
                out->cpu_level = str_fmt(reader->arena, "x86-64-v%d", bit + 1);
    }
}

static bool is_for_machine(const GElf_Ehdr *header, const char *architecture) {
    if (str_eq(architecture, "x86_64"))
        return header->e_machine == EM_X86_64;
    if (str_eq(architecture, "aarch64"))
        return header->e_machine == EM_AARCH64;
    return header->e_machine != EM_X86_64 && header->e_machine != EM_AARCH64;
}

static bool ends_beyond(uint64_t offset, uint64_t length, uint64_t size) {
    return offset > size || length > size - offset;
}

/* libelf hides the tables that a short file lacks, so the header is read directly. */
static ElfState state_of(const Reader *reader, const char *architecture) {
    struct stat status;
    Elf64_Ehdr header = {0};
    if (fstat(reader->file, &status) || pread(reader->file, &header, sizeof header, 0) < 0)
        return ELF_UNREADABLE;

    uint64_t size = (uint64_t)status.st_size;
    if (!size)
        return ELF_EMPTY;
    if (memcmp(header.e_ident, ELFMAG, size < SELFMAG ? size : SELFMAG) != 0)
        return ELF_NOT_LIBRARY;
    if (size < sizeof header)
        return ELF_CUT_SHORT;
    if (!is_for_machine(&header, architecture))
        return ELF_OTHER_MACHINE;
    if (ends_beyond(header.e_shoff, (uint64_t)header.e_shnum * header.e_shentsize, size) ||
        ends_beyond(header.e_phoff, (uint64_t)header.e_phnum * header.e_phentsize, size))
        return ELF_CUT_SHORT;

    GElf_Phdr segment;
    for (int i = 0; i < header.e_phnum && gelf_getphdr(reader->elf, i, &segment); i++)
        if (ends_beyond(segment.p_offset, segment.p_filesz, size))
            return ELF_CUT_SHORT;

    if (header.e_type != ET_DYN ||
        (header.e_shnum && !find_section(reader, SHT_DYNAMIC, NULL).data))
        return ELF_NOT_LIBRARY;
    return ELF_LIBRARY;
}

ElfState elf_state(const char *path, const char *architecture) {
    Reader reader = {0};
    open_elf(&reader, path);
    if (reader.file < 0)
        return errno == ENOENT || errno == ENOTDIR ? ELF_MISSING : ELF_UNREADABLE;

    ElfState state = state_of(&reader, architecture);
    close_elf(&reader);
    return state;
}

bool elf_read(Arena *arena, const char *path, ElfFile *out) {
    Reader reader = {.arena = arena};
    GElf_Ehdr header;
    bool ok = open_elf(&reader, path) && gelf_getehdr(reader.elf, &header);
    if (ok) {
        *out = (ElfFile){.path = path, .machine = header.e_machine};
        read_dynamic(&reader, out);
        read_defined_versions(&reader, out);
        read_cpu_level(&reader, out);
        read_symbols(&reader, read_needed_versions(&reader, out), out);
    }
    close_elf(&reader);
    return ok;
}

void elf_view_section(const char *path, const char *name,
                      void (*viewer)(void *context, const unsigned char *bytes, size_t size),
                      void *context) {
    Reader reader = {0};
    const Elf_Data *data =
        open_elf(&reader, path) ? find_section(&reader, SHT_PROGBITS, name).data : NULL;
    if (data && data->d_buf)
        viewer(context, data->d_buf, data->d_size);
    close_elf(&reader);
}

bool elf_view_loaded_sections(const char *path,
                              void (*viewer)(void *context, const unsigned char *bytes,
                                             size_t size),
                              void *context) {
    Reader reader = {0};
    size_t names = 0;
    bool has_sections = open_elf(&reader, path) && elf_nextscn(reader.elf, NULL);
    if (has_sections)
        elf_getshdrstrndx(reader.elf, &names);

    for (Elf_Scn *next = NULL; has_sections && (next = elf_nextscn(reader.elf, next));) {
        GElf_Shdr header;
        if (!gelf_getshdr(next, &header) || !(header.sh_flags & SHF_ALLOC))
            continue;
        if (str_ends(elf_strptr(reader.elf, names, header.sh_name), "fatbin"))
            continue;

        const Elf_Data *data = elf_rawdata(next, NULL);
        if (data && data->d_buf)
            viewer(context, data->d_buf, data->d_size);
    }
    close_elf(&reader);
    return has_sections;
}

const char *elf_init_function(const ElfFile *file) {
    EACH (symbol, file->exports)
        if (str_starts(*symbol, "PyInit_"))
            return *symbol;
    return NULL;
}

const char *elf_newest_version(const ElfFile *file, const char *prefix) {
    const char *newest = NULL;
    EACH (version, file->versions) {
        const char *number = str_starts(*version, prefix) ? *version + strlen(prefix) : "";
        if (isdigit((unsigned char)*number) && version_compare(number, newest) > 0)
            newest = number;
    }
    return newest;
}
