/* An entry is an archive of the outputs, named 0, 1 and so on, of `said`, and of `sums`, which has
 * the key and the checksum of each other member. */
#include "store/steps.h"

#include "base/path.h"
#include "base/secrets.h"
#include "format/sha256.h"
#include "os/archives.h"
#include "os/fs.h"
#include "os/home.h"
#include "store/team.h"

#include <unistd.h>

static const char *path_for(Arena *arena, const char *key, const char *suffix) {
    return home_in(arena, HOME_STEPS, str_fmt(arena, "%s%s", key, suffix));
}

static const char *member_name(Arena *arena, const StoredStep *step, size_t index) {
    return index < step->outputs.count ? str_fmt(arena, "%zu", index) : "said";
}

/* `members` are pairs of name and file. NULL if one cannot be read. */
static const char *sums_of(Arena *arena, const char *key, PairList members) {
    Buffer sums = {.arena = arena};
    buffer_fmt(&sums, "%s\n", key);
    EACH (member, members) {
        Digest digest;
        if (*fs_link_target(arena, member->value) || !sha256_file(member->value, &digest))
            return NULL;
        buffer_fmt(&sums, "%s %s\n", digest_hex(arena, &digest), member->key);
    }
    return sums.text;
}

static const char *unpack_into(const StoredStep *step, const char *entry, const char *folder,
                               Diagnostics *ignored) {
    Arena *arena = ignored->arena;
    PairList members = {0};
    for (size_t i = 0; i <= step->outputs.count; i++) {
        const char *name = member_name(arena, step, i);
        PUSH(arena, members, (Pair){name, path_join(arena, folder, name)});
    }
    if (!fs_empty_folder(folder, ignored) || !unpack_archive(entry, folder, ignored))
        return NULL;
    const char *sums = sums_of(arena, step->key, members);
    if (!sums || !str_eq(sums, fs_read(arena, path_join(arena, folder, "sums"), NULL)))
        return NULL;

    for (size_t i = 0; i < step->outputs.count; i++) {
        if (!fs_rename(members.items[i].value, step->outputs.items[i], ignored))
            return NULL;
        fs_touch(step->outputs.items[i]); /* Ninja and make want it newer than its inputs */
    }
    return fs_read(arena, path_join(arena, folder, "said"), NULL);
}

static const char *unpack(Arena *arena, const StoredStep *step, const char *entry) {
    Diagnostics ignored = {.arena = arena};
    if (!fs_is_file(entry))
        return NULL;

    const char *folder = fs_temporary_name(arena, step->outputs.items[0]);
    const char *said = unpack_into(step, entry, folder, &ignored);
    fs_remove(folder, &ignored);
    if (said)
        fs_touch(entry);
    else
        unlink(entry);
    return said;
}

const char *step_take(Arena *arena, const StoredStep *step) {
    const char *entry = path_for(arena, step->key, STEP_SUFFIX), *said = unpack(arena, step, entry);
    if (!said && step->for_team && team_take_step(arena, entry))
        said = unpack(arena, step, entry);
    return said;
}

void step_keep(Arena *arena, const StoredStep *step, const char *said) {
    Diagnostics ignored = {.arena = arena};
    const char *entry = path_for(arena, step->key, STEP_SUFFIX);
    const char *folder = fs_temporary_name(arena, entry);
    const char *said_path = path_join(arena, folder, "said"),
               *sums_path = path_join(arena, folder, "sums"),
               *archive = path_join(arena, folder, "archive");

    PairList members = {0};
    for (size_t i = 0; i <= step->outputs.count; i++)
        PUSH(arena, members,
             (Pair){member_name(arena, step, i),
                    i < step->outputs.count ? step->outputs.items[i] : said_path});
    const char *sums = fs_write(said_path, secrets_hide(arena, said), &ignored)
                           ? sums_of(arena, step->key, members)
                           : NULL;
    PUSH(arena, members, (Pair){"sums", sums_path});

    bool kept = sums && fs_write(sums_path, sums, &ignored) && write_quick_tar(archive, members) &&
                fs_rename(archive, entry, &ignored);
    fs_remove(folder, &ignored);
    if (kept && step->for_team)
        team_offer_step(arena, entry, step->outputs);
}

int step_claim(Arena *arena, const char *key) {
    return fs_lock(path_for(arena, key, ".lock"), &(Diagnostics){.arena = arena});
}

/* One who still waits on the removed file finds the entry; at worst, work is done twice. */
void step_release(Arena *arena, const char *key, int claim) {
    unlink(path_for(arena, key, ".lock"));
    fs_unlock(claim);
}
