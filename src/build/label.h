/* What a package says that it was built for. extbuild writes that into the WHEEL file, which every
 * installer keeps. Other makers put it into the version, or pin torch in the requirements. */
#pragma once

#include "format/facts.h"
#include "verify/verify.h"

typedef enum {
    LABEL_NONE,
    LABEL_OURS,        /* the lines in WHEEL, or an install record */
    LABEL_VERSION,     /* such as +cu12torch2.4 */
    LABEL_REQUIREMENT, /* the torch==2.4.0 of a published wheel */
} LabelKind;

#define LABEL_NO_CUDA "cpu"

/* Each text is NULL where the package does not say. */
typedef struct {
    LabelKind kind;        /* what names the torch */
    const char *torch;     /* 2.14.1+cu130 or 2.4; or 24, as some makers leave out the dots */
    const char *cuda;      /* 13.0 or 12; or LABEL_NO_CUDA, or rocm */
    const char *cxx11_abi; /* true or false */
    StrList gpus;          /* as --arch names them */
    StrList variables;     /* the names of those that were set for its build */
    StrList features;      /* one that had a value ends with its `=` */
} Label;

/* The lines for the WHEEL file of a package that has just been built from these modules. */
PairList label_lines(Arena *arena, const Torch *torch, const Verification *built, StrList features,
                     StrList variables);

Label label_of_version(Arena *arena, const char *version);
/* Of a wheel's path or address. Some makers put the label only there. */
Label label_of_wheel_name(Arena *arena, const char *wheel);

/* The places that may hold a package's label. Each may be NULL. */
typedef struct {
    const char *dist_info; /* the path of that folder */
    const char *version;
    const char *wheel; /* the path or address that it came from */
    StrList requirements;
} LabelPlaces;

Label label_of_package(Arena *arena, LabelPlaces places);
/* Whether extbuild made the wheel that this folder came from. */
bool label_is_ours(Arena *arena, const char *dist_info);

typedef enum {
    FIT_GOOD,          /* or the label does not say */
    FIT_OTHER_BUILD,   /* another patch release, or a build for another CUDA */
    FIT_OTHER_RELEASE, /* whose C++ classes have other layouts */
} LabelFit;

LabelFit label_fit(Arena *arena, const Label *label, const Torch *torch);
/* Whether it names that torch's major release of CUDA, or none if the torch has none. */
bool label_fits_cuda(Arena *arena, const Label *label, const Torch *torch);
/* "torch 2.4 with CUDA 12" */
const char *label_title(Arena *arena, const Label *label);
/* Why a wheel with this label is not worth its download, or NULL. */
const char *label_objection(Arena *arena, const Label *label, const Torch *torch);

/* Whether any module uses more of torch than its stable ABI. */
bool label_binds_to_torch(const Verification *result);
