#include "diagnose/device.h"

#include "base/version.h"
#include "verify/kernels.h"

static bool runs_on(const DeviceImage *image, int sm) {
    Arch arch = {image->sm, image->specific ? 'a' : 0, !image->ptx, image->ptx};
    return arch_list_runs_on((ArchList){&arch, 1, 1}, sm, true);
}

static const char *ptx_version(Arena *arena, const DeviceImage *image) {
    return str_fmt(arena, "%d.%d", image->version / 10, image->version % 10);
}

/* The first CUDA that reads this PTX. Beyond the table, the two go on in step. */
static const char *cuda_for_ptx(const Clinic *clinic, const DeviceImage *image) {
    Arena *arena = clinic->arena;
    const char *ptx = ptx_version(arena, image), *cuda = "0";
    EACH (row, clinic->rules->ptx_releases)
        if (version_compare(row->ptx, ptx) <= 0)
            cuda = str_fmt(
                arena, "%d.%d",
                version_part(row->cuda, 0) + image->version / 10 - version_part(row->ptx, 0),
                image->version / 10 == version_part(row->ptx, 0)
                    ? version_part(row->cuda, 1) + image->version % 10 - version_part(row->ptx, 1)
                    : image->version % 10);
    return cuda;
}

static Finding on_gpu(const Clinic *clinic, DeviceImages images, int sm) {
    Arena *arena = clinic->arena;
    const char *driver = clinic->facts->driver.cuda;
    const DeviceImage *too_new = NULL;
    EACH (image, images) {
        if (!runs_on(image, sm))
            continue;
        if (!image->ptx || !driver || version_compare(cuda_for_ptx(clinic, image), driver) <= 0)
            return (Finding){0};
        too_new = image;
    }
    Finding finding = {
        "no-device-code",
        .fault = true,
        .rebuilding = true,
        str_fmt(arena, "it has no code for the sm_%d GPU", sm),
        .version = str_fmt(arena, "sm_%d", sm),
        .details = STRS(arena, str_fmt(arena, "it holds %s", kernels_title(arena, images)))};
    if (!too_new)
        return finding;
    finding.kind = "ptx-too-new";
    finding.version = str_fmt(arena, "PTX %s", ptx_version(arena, too_new));
    finding.library = DRIVER_LIBRARY;
    finding.cause = str_fmt(arena,
                            "for the sm_%d GPU it has only PTX, from CUDA %s, and the driver "
                            "compiles none newer than CUDA %s",
                            sm, cuda_for_ptx(clinic, too_new), driver);
    return finding;
}

Finding diagnose_device_code(const Clinic *clinic, DeviceImages images) {
    EACH (gpu, clinic->gpus) {
        Finding finding = images.count ? on_gpu(clinic, images, gpu->sm) : (Finding){0};
        if (finding.kind)
            return finding;
    }
    return (Finding){0};
}

FindingList diagnose_torch_and_driver(const Clinic *clinic) {
    Arena *arena = clinic->arena;
    const Torch *torch = &clinic->facts->torch;
    const char *driver = clinic->facts->driver.cuda;
    FindingList findings = {0};
    if (torch->cuda && driver && version_part(driver, 0) < version_part(torch->cuda, 0))
        PUSH(arena, findings,
             (Finding){"driver", .fault = true,
                       .cause =
                           str_fmt(arena, "it is for CUDA %s, and the driver runs only up to %s",
                                   torch->cuda, driver),
                       .version = torch->cuda, .library = DRIVER_LIBRARY, .package = "torch",
                       .fix = str_fmt(arena, "install a torch for CUDA %d, or a newer driver",
                                      version_part(driver, 0))});
    ArchList built = {0};
    EACH (name, torch->architectures)
        PUSH(arena, built, (Arch){.sm = str_int(*name), .machine_code = true});
    EACH (gpu, clinic->gpus)
        if (built.count && !arch_list_runs_on(built, gpu->sm, false))
            PUSH(arena, findings,
                 (Finding){"no-device-code", .package = "torch",
                           .cause = str_fmt(arena,
                                            "it has no machine code for the sm_%d GPU, so its own "
                                            "operators may fail there",
                                            gpu->sm),
                           .fix = "install a torch that was built for that GPU"});
    return findings;
}
