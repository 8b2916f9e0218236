/* Settles a target's toolchain and the modules to plan. For a project with a backend of its own,
 * that backend is started here, and is left waiting at its first stop. */
#pragma once

#include "build/prepare.h"
#include "foreign/derive.h"
#include "wheel/stage.h"

typedef struct {
    const char *work; /* this project's folder under EXTBUILD_HOME */
    Search search;
    Toolchain toolchain;
    Selection selection;      /* now with the toolkit, the version, and the tree that is built */
    const char *claimed_cuda; /* what setup.py was told that nvcc is, if not the truth */
    Purpose purpose;          /* PURPOSE_BUILD if the modules go to a backend, which packs them */
    bool in_place;            /* the backend runs in the user's tree, not in a copy */
    Backend *backend;         /* NULL for a recipe that needs none */
    Derived derived;          /* what it said at its last stop */

    Stage stage;          /* only a name, a version and requirements until the backend has ended */
    ModuleList modules;   /* that are to be planned now */
    ModuleList described; /* all that the backend has predicted, in a recipe's own terms */
    StrList patterns;     /* by which the sources were found */
    int bundler;          /* a process that is joining torch's headers meanwhile, or 0 */
    bool uses_file_names; /* the project's code has a use for `__FILE__` beyond messages */
    StrList left_out;     /* as in Entry */
} Configured;

/* Locks the project's work folder, and returns it. NULL after a failure. */
const char *claim_work_folder(const Session *session, const Project *project, int *lock);

/* With PURPOSE_LOOK the backend runs to its end or to its first own step, and nothing is built. The
 * caller ends the backend, also after a failure. */
bool configure(const Session *session, const Request *request, const Prepared *prepared,
               const char *work, Purpose purpose, Configured *out);

/* Starts the backend again, and settles what its first stop needs. */
bool configure_again(const Session *session, const Request *request, const Prepared *prepared,
                     Configured *configured);
/* Lets the backend go on to its next stop, and settles what that one needs. */
bool configure_next(const Session *session, const Request *request, const Prepared *prepared,
                    Configured *configured, Node reply);

/* Whether the recipe lists the modules, so that a backend only supplies the rest of the package. */
bool recipe_has_modules(const Project *project);

/* The recipe that says what a setup.py would build. */
bool import_recipe(const Session *session, const Request *request, Recipe *out);

typedef enum { TOOLS_WORK, TOOLS_REPLACED, TOOLS_NONE_WORK } ToolsVerdict;

/* After a failure: finds out by a test compile whether the toolchain is at fault. If so it takes
 * the next that passes, and the modules have to be planned again. */
ToolsVerdict configure_test_tools(const Session *session, const Request *request,
                                  const Prepared *prepared, Configured *configured);
