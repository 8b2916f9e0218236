#include "audit/pieces.h"

#include <gelf.h>
#include <stdlib.h>

#define SECTION_RETAINED 0x200000U /* SHF_GNU_RETAIN, which <elf.h> has only from glibc 2.33 */

typedef struct {
    const char *name;
    GElf_Shdr header;
    const unsigned char *bytes;
    size_t size; /* of `bytes` */
    VEC(uint64_t) starts;
    Piece *pieces; /* one for each start */
} Section;

typedef struct {
    const char *name;
    GElf_Sym entry;
    Section *section; /* NULL unless it is defined in one that is loaded */
} Symbol;

typedef struct {
    Arena *arena;
    Elf *elf;
    Object *out;
    VEC(Section) sections;
    VEC(Symbol) symbols;
    bool is_x86;
} Reader;

static void read_sections(Reader *reader) {
    size_t names = 0;
    elf_getshdrstrndx(reader->elf, &names);
    PUSH(reader->arena, reader->sections, (Section){""});
    for (Elf_Scn *next = NULL; (next = elf_nextscn(reader->elf, next));) {
        Section section = {0};
        const Elf_Data *data = gelf_getshdr(next, &section.header) ? elf_rawdata(next, NULL) : NULL;
        section.name = str_or(elf_strptr(reader->elf, names, section.header.sh_name), "");
        if (data && data->d_buf) {
            section.bytes = data->d_buf;
            section.size = data->d_size;
        }
        if (section.header.sh_flags & SHF_ALLOC)
            PUSH(reader->arena, section.starts, 0);
        PUSH(reader->arena, reader->sections, section);
    }
}

static Elf_Data *data_of(const Reader *reader, const Section *section) {
    return elf_getdata(elf_getscn(reader->elf, (size_t)(section - reader->sections.items)), NULL);
}

static const Section *section_of_type(const Reader *reader, GElf_Word type) {
    EACH (section, reader->sections)
        if (section->header.sh_type == type)
            return section;
    return NULL;
}

static Section *loaded_section(const Reader *reader, size_t index) {
    Section *section = index < reader->sections.count ? &reader->sections.items[index] : NULL;
    return section && section->starts.count ? section : NULL;
}

static void read_symbols(Reader *reader) {
    const Section *table = section_of_type(reader, SHT_SYMTAB);
    const Section *wide = section_of_type(reader, SHT_SYMTAB_SHNDX); /* past 65,279 sections */
    Elf_Data *entries = table ? data_of(reader, table) : NULL;
    Elf_Data *indices = wide ? data_of(reader, wide) : NULL;
    GElf_Sym entry;
    GElf_Word index = 0;
    for (int i = 0; entries && gelf_getsymshndx(entries, indices, i, &entry, &index); i++) {
        if (entry.st_shndx != SHN_XINDEX)
            index = entry.st_shndx < SHN_LORESERVE ? entry.st_shndx : 0;
        const char *name = elf_strptr(reader->elf, table->header.sh_link, entry.st_name);
        PUSH(reader->arena, reader->symbols,
             (Symbol){str_or(name, ""), entry, loaded_section(reader, index)});
    }
}

static bool is_unwind_table(const Section *section) {
    return str_eq(section->name, ".eh_frame");
}

/* Literals share sections, and only their labels tell them apart. */
static bool is_pool(const Section *section) {
    return str_starts(section->name, ".rodata") || str_starts(section->name, ".data");
}

static bool is_root(const Section *section) {
    return section->header.sh_flags & SECTION_RETAINED ||
           !(is_pool(section) || is_unwind_table(section) ||
             strs_any_glob((StrList){(const char *[]){".text*", ".bss*", ".tbss*", ".tdata*",
                                                      ".gcc_except_table*", ".sframe"},
                                     6},
                           section->name));
}

static int by_value(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void cut_into_pieces(Reader *reader, Section *section) {
    uint64_t size = section->bytes ? section->size : section->header.sh_size;
    if (is_unwind_table(section)) /* each record begins with its length */
        for (uint64_t at = 0; at + sizeof(uint32_t) <= section->size;) {
            uint32_t length;
            memcpy(&length, section->bytes + at, sizeof length);
            PUSH(reader->arena, section->starts, at);
            at += sizeof length + length;
        }

    uint64_t *starts = section->starts.items;
    qsort(starts, section->starts.count, sizeof *starts, by_value);
    size_t count = 1;
    for (size_t i = 1; i < section->starts.count; i++)
        if (starts[i] != starts[count - 1] && starts[i] < size)
            starts[count++] = starts[i];
    section->starts.count = count;

    section->pieces = arena_alloc(reader->arena, count * sizeof(Piece));
    for (size_t i = 0; i < count; i++) {
        section->pieces[i] = (Piece){
            section->name,
            section->bytes ? section->bytes + starts[i] : NULL,
            starts[i],
            (i + 1 < count ? starts[i + 1] : size) - starts[i],
            .is_code = section->header.sh_flags & SHF_EXECINSTR,
            .is_writable = section->header.sh_flags & SHF_WRITE,
            .is_constant = str_starts(section->name, ".rodata"),
        };
        if (!is_unwind_table(section))
            PUSH(reader->arena, reader->out->pieces, &section->pieces[i]);
    }
    if (is_root(section) && size)
        PUSH(reader->arena, reader->out->unnamed_roots, section->pieces);
}

static Piece *piece_at(const Section *section, uint64_t offset) {
    size_t low = 0, high = section->starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(section->starts.items[middle] <= offset ? &low : &high) = middle;
    }
    return &section->pieces[low];
}

static bool is_local(const Symbol *symbol) {
    return GELF_ST_BIND(symbol->entry.st_info) == STB_LOCAL;
}

static void take_symbol(Reader *reader, const Symbol *symbol) {
    const GElf_Sym *entry = &symbol->entry;
    Piece *piece = piece_at(symbol->section, entry->st_value);
    bool is_named = piece->name != symbol->section->name || is_root(symbol->section);
    if (!is_named && GELF_ST_TYPE(entry->st_info) != STT_NOTYPE && *symbol->name)
        piece->name = str_copy(reader->arena, symbol->name);
    if (is_local(symbol))
        return;

    piece->is_global = true;
    PUSH(reader->arena, reader->out->exports,
         (Export){str_copy(reader->arena, symbol->name), piece, entry->st_value - piece->start,
                  entry->st_info, entry->st_other, GELF_ST_BIND(entry->st_info) != STB_GLOBAL});
}

static Reference reference_for(const Reader *reader, const Piece *from, const GElf_Rela *entry) {
    const Symbol *symbol = &reader->symbols.items[GELF_R_SYM(entry->r_info)];
    Reference reference = {entry->r_offset - from->start, (uint32_t)GELF_R_TYPE(entry->r_info),
                           .addend = entry->r_addend};
    if (!is_local(symbol) || !symbol->section)
        reference.symbol = str_copy(reader->arena, symbol->name);
    if (!symbol->section)
        return reference;

    /* An x86 instruction counts from its own end, four bytes past the relocation. */
    uint64_t place = symbol->entry.st_value;
    if (GELF_ST_TYPE(symbol->entry.st_info) == STT_SECTION)
        place += (uint64_t)entry->r_addend +
                 (reader->is_x86 && from->is_code && reference.type == R_X86_64_PC32 ? 4 : 0);
    reference.target = piece_at(symbol->section, place);
    if (!reference.symbol)
        reference.addend = (int64_t)((uint64_t)reference.addend + symbol->entry.st_value -
                                     reference.target->start);
    return reference;
}

static void read_references(Reader *reader, const Section *relocations) {
    const Section *section = loaded_section(reader, relocations->header.sh_info);
    Elf_Data *entries = section ? data_of(reader, relocations) : NULL;
    GElf_Rela entry;
    for (int i = 0; entries && gelf_getrela(entries, i, &entry); i++) {
        Piece *from = piece_at(section, entry.r_offset);
        if (GELF_R_SYM(entry.r_info) < reader->symbols.count)
            PUSH(reader->arena, from->references, reference_for(reader, from, &entry));
    }
}

/* An unwind record names its function and then that one's table of handlers, to which nothing
 * else leads. Its second word counts back to a shared record, which names the personality routine.
 */
static void attach_handlers(Reader *reader, const Section *table) {
    for (size_t i = 0; i < table->starts.count; i++) {
        const Piece *record = &table->pieces[i];
        Piece *function = record->references.count > 1 ? record->references.items->target : NULL;
        uint32_t distance;
        if (!function || !function->is_code || record->size < 2 * sizeof distance)
            continue;
        PUSH(reader->arena, function->references, record->references.items[1]);

        memcpy(&distance, record->bytes + sizeof distance, sizeof distance);
        const Piece *shared = piece_at(table, record->start + sizeof distance - distance);
        if (shared->references.count)
            PUSH(reader->arena, function->references, shared->references.items[0]);
    }
}

static void read_graph(Reader *reader) {
    read_sections(reader);
    read_symbols(reader);
    EACH (symbol, reader->symbols)
        if (symbol->section && is_pool(symbol->section))
            PUSH(reader->arena, symbol->section->starts, symbol->entry.st_value);
    EACH (section, reader->sections) {
        section->name = str_copy(reader->arena, section->name);
        if (section->starts.count)
            cut_into_pieces(reader, section);
    }

    EACH (symbol, reader->symbols)
        if (symbol->section)
            take_symbol(reader, symbol);
    EACH (export, reader->out->exports)
        map_put(&reader->out->export_named, export->name, export);
    EACH (section, reader->sections)
        if (section->header.sh_type == SHT_RELA)
            read_references(reader, section);
    EACH (section, reader->sections)
        if (is_unwind_table(section))
            attach_handlers(reader, section);
}

bool pieces_read(Arena *arena, char *bytes, size_t size, Object *out) {
    elf_version(EV_CURRENT);
    *out = (Object){.export_named.arena = arena};
    Reader reader = {arena, elf_memory(bytes, size), out};
    GElf_Ehdr header;
    bool is_object = gelf_getclass(reader.elf) == ELFCLASS64 && gelf_getehdr(reader.elf, &header);
    if (is_object) {
        reader.is_x86 = header.e_machine == EM_X86_64;
        read_graph(&reader);
    }
    elf_end(reader.elf);
    return is_object && out->pieces.count;
}
