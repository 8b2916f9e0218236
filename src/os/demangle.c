/* By libstdc++ itself: wherever there is a torch there is one, but there may be no c++filt. */
#include "os/demangle.h"

#include <dlfcn.h>
#include <stdlib.h>

#define NEW_STRING "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"

typedef char *Demangler(const char *symbol, char *buffer, size_t *length, int *status);

const char *demangle(Arena *arena, const char *symbol) {
    void *library = str_starts(symbol, "_Z") ? dlopen("libstdc++.so.6", RTLD_LAZY) : NULL;
    Demangler *demangler = library ? (Demangler *)dlsym(library, "__cxa_demangle") : NULL;
    int status;
    char *text = demangler ? demangler(symbol, NULL, NULL, &status) : NULL;
    const char *name = text ? str_replace(arena, text, NEW_STRING, "std::__cxx11::string") : symbol;
    free(text);
    return name;
}
