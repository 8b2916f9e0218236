#pragma once

#include "lean/head.h"

/* A file as a tree of declarations: those of namespaces, and the members of library classes. */

/* A class that is only declared loses its body. */
typedef enum { DROPPED, DECLARED, KEPT } Fate;

/* What is done to a function of pybind11's runtime: see runtime.h. */
typedef enum { RUNTIME_NONE, RUNTIME_CUT_OUT, RUNTIME_EMITTED } RuntimeRole;

typedef struct {
    const Token *first, *end;
    Head head;
    uint32_t parent;   /* an index; the file itself is the first declaration */
    uint32_t namesake; /* of a type: the one before it with the same name, or 0 */
    uint32_t next;     /* the index after its last member */
    enum { IN_NAMESPACE, IN_CLASS, OPENS_NAMESPACE } place;
    Namespaces visible_in; /* each N for which N::name finds it */
    Namespaces home;       /* where a call looks, given an argument of a class declared here */
    Namespaces sees;       /* where the names in it are looked up */
    bool of_project;       /* or it stays whole for another reason, and has no head */
    bool in_template;      /* a class around it is one */
    RuntimeRole runtime;
    Fate fate;
} Declaration;
typedef VEC(Declaration) Outline;

/* The lookups that find a class which this declares. */
static inline Namespaces home_of_class(const Declaration *declaration) {
    if (declaration->head.qualifiers != declaration->head.name)
        return ALL_NAMESPACES;
    return declaration->place == IN_CLASS ? ANY_CLASS : declaration->visible_in;
}

/* Parents come before their members. Notes in each word what it is declared to be. */
Outline outline_read(const Tokens *tokens);
