#include "source/wheel_file.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/http.h"

static const char *download(const LocateInputs *inputs, SourceSpec place, Diagnostics *diags) {
    if (inputs->archive)
        return inputs->archive;
    FetchSettings settings;
    if (!inputs->load_settings(inputs->context, &settings))
        return NULL;
    return fetch_file(&settings, place.url, place.sha256, diags);
}

bool locate_wheel(const LocateInputs *inputs, SourceSpec place, Project *out, Diagnostics *diags) {
    enum { NAME, VERSION, FEWEST_PARTS = 5 };
    Arena *arena = diags->arena;
    const char *address = place.path ? fs_absolute(arena, place.path) : place.url;
    const char *name = path_name(address);
    if (place.url)
        name = url_decode(arena, path_name(str_until(arena, address, "?")));

    StrList parts = str_split(arena, name, "-");
    if (place.path && !fs_is_file(address))
        return FAIL(diags, STATUS_USAGE, "target", .fix = "check the path",
                    .what = str_fmt(arena, "there is no wheel at %s", address));
    if (parts.count < FEWEST_PARTS || str_has(name, "/"))
        return FAIL(diags, STATUS_USAGE, "target",
                    .what = str_fmt(arena, "%s is not named as a wheel must be", name),
                    .fix = "give it back its name: NAME-VERSION-PYTHON-ABI-PLATFORM.whl");

    const char *file = place.path ? address : download(inputs, place, diags);
    const char *sha256 = file ? fetch_check_file(file, place.sha256, diags) : NULL;
    if (!sha256)
        return false;

    out->recipe = (Recipe){.name = parts.items[NAME], .version = parts.items[VERSION]};
    out->wheel = file;
    out->folder = file;
    out->remote = (SourceSpec){.url = address, .sha256 = sha256};
    out->origin = address;
    if (place.url)
        out->origin = str_fmt(arena, "%s#sha256=%s", url_redact(arena, address), sha256);
    return true;
}
