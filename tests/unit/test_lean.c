#include "support.h"

#include "lean/lean.h"

static const char *lean_of(const char *path, const char *library, const char *project) {
    const char *text =
        str_fmt(test_arena, "# 1 \"/p/a.cpp\"\n# 1 \"%s\" 1\n%s\n# 2 \"/p/a.cpp\" 2\n%s\n", path,
                library, project);
    return lean_text(test_arena, text, strlen(text), LIST("/t"), &test_rules()->lean_settings);
}

/* Each `library` holds the word MARK, which has to stay or go with the declaration around it. */
typedef struct {
    const char *library, *keeps, *drops; /* the last two are a project's code, or NULL */
} Case;

static void check(const Case *cases, size_t count) {
    for (const Case *each = cases; each < cases + count; each++) {
        if (each->keeps)
            assert_contains(lean_of("/t/x.h", each->library, each->keeps), "MARK");
        if (each->drops)
            assert_lacks(lean_of("/t/x.h", each->library, each->drops), "MARK");
    }
}

TEST(a_declaration_stays_when_kept_code_names_it) {
    static const Case cases[] = {
        {"inline int f() { return MARK; } inline int g() { return f(); }", "int x = g();",
         "int x;"},
        {"struct S { int f() { return MARK; } };", "int x = S().f();", "S s;"},
        {"struct S { int f(); }; inline int S::f() { return MARK; }", "auto p = &S::f;", "S s;"},
        {"struct S { static int f() { return MARK; } };", "auto p = S::f;", "S s;"},
        {"namespace a { int f(); } namespace MARK = a;", "using namespace MARK; int x = f();",
         NULL},
        {"namespace a { int f(int MARK); } namespace b = a;",
         "int g() { using namespace b; return f(1); }", "int b = f(1);"},
        {"enum E { A = MARK };", "int x = A;", "int x;"},
        {"using Alias = MARK; typedef Alias Second;", "Second s;", "int x;"},
        {"template <class T> concept C = requires(T t) { MARK; };", "template <C T> int f();",
         "int x;"},
        {"constexpr long operator\"\"_kb(unsigned long long n) { return MARK; }",
         "long x = 0x1F_kb;", "int x = 1;"},
        {"struct S { int *begin() { return MARK; } };", "void f(S s) { for (int x : s); }", NULL},
        {"inline int threads() { return MARK; }", "\n#pragma omp parallel num_threads(threads())\n",
         ""},
        {"namespace a { inline int f() { return MARK; } }", "namespace b = a; int x = b::f();",
         "int x;"},
    };
    check(cases, COUNT_OF(cases));
}

TEST(every_overload_that_a_call_could_choose_stays) {
    const char *zeros =
        "namespace at { int zeros(int); struct Tensor {}; }"
        "namespace torch { using namespace at; inline int zeros(long) { return MARK; } }";
    const Case cases[] = {
        {zeros, "int x = torch::zeros(1);", "int x = at::zeros(1);"},
        {zeros, "using namespace torch; int x = zeros(1);",
         "int f(at::Tensor t) { return t.zeros(1); }"},
        {zeros, "int f() { using namespace torch; return zeros(1); }",
         "int f(torch::Tensor zeros) { return g(zeros); }"},
        {"namespace at { int f(long MARK); } namespace torch { using namespace at; }",
         "int x = torch::f(1);", NULL},
        {"namespace at { struct T {}; int sin(T MARK); } at::T make();", "int x = sin(make());",
         "auto t = make();"},
        {"namespace std { inline namespace v1 { int f(int MARK); } }", "int x = std::f(1);",
         "int x = f(1);"},
        {"struct S { int f(); int f(int MARK); };", "int x = S().f(1);", "int x = S().f();"},
        {"struct S { int f(int = 0); }; inline int S::f(int) { return MARK; }", "int x = S().f();",
         NULL},
        {"struct Any { Any(int); }; int f(const Any &MARK);", "int x = f(1);", NULL},
        {"struct Two { Two(int, int); }; int f(int); int f(const Two &MARK);", "int x = f({1, 2});",
         "int x = f(1);"},
        {"struct Two { Two(int, int); }; int f(const Two &MARK);", "auto p = &f;", NULL},
        {"template <class T> struct V {}; template <class T> int f(V<T> MARK);",
         "int x = f(V<int>());", "int x = f(1);"},
        {"struct S {}; int f(S &MARK);", "using F = decltype(f);", "int x = f(1);"},
        {"struct S {}; int f(S const *MARK);", "int x = f(nullptr);", NULL},
        {"struct S {}; int f(S MARK[]);", "int x = f(nullptr);", NULL},
        {"struct args {}; template <class... T> int f(T... args) { return MARK; }", "int x = f(1);",
         NULL},
        {"template <class T> struct V { V(int); }; template <class T> int f(V<T> MARK);",
         "int x = f<int>(1);", "int x = f(1);"},
        {"template <class T> struct V {}; template <class... T> int f(V<T>... MARK);",
         "int x = f();", NULL},
        {"namespace a { struct K {}; } template <class K> struct S { int f(K &MARK); };",
         "int x = S<int>().f(x);", NULL},
        {"struct S {}; int f(const S &MARK);",
         "struct Any { template <class T> operator T(); }; int x = f(Any());", "int x = f(1);"},
        {"struct A {}; struct W { W(A); }; int operator+(W, W MARK);", "int x = A() + A();",
         "int x = 1 + 1;"},
        {"struct A {}; struct W { W(int, int); }; int operator+=(A, W MARK);",
         "int x = A() += {1, 2};", "int x = A() += 1;"},
        {"int f(int MARK);", "void g() { { int f; } auto p = f; }", "void g(int f) { h(f); }"},
        {"namespace detail {} struct B { using type2 = MARK; };",
         "struct detail : B {}; detail::type2 x;", NULL},
        {"struct cond {}; int f(int *__restrict cond, int MARK);", "int x = f(0, 1);", NULL},
        {"struct S {}; S operator+(S a, int MARK);", "auto x = S() + 1;", "int x = 1 + 1;"},
        {"template <class T> struct V {}; using Ints = V<int>; int operator+(Ints a, int MARK);",
         "int x = V<int>() + 1;", NULL},
        {"namespace a { struct S {}; } namespace b { using a::S; int operator+(S, int MARK); }",
         "using namespace b; int x = a::S() + 1;", NULL},
    };
    check(cases, COUNT_OF(cases));
}

TEST(a_specialisation_stays_when_it_could_match) {
    static const Case cases[] = {
        {"struct T {}; template <class U> struct caster; template <> struct caster<T> { int MARK; "
         "};",
         "template <class U> caster<U> cast(U); auto x = cast(T());", "caster<int> *p;"},
        {"using Index = long; template <class U> struct caster; template <> struct caster<Index> { "
         "int MARK; };",
         "caster<long> c;", NULL},
        {"struct Owner { using Id = int; }; template <class U> struct h; template <> struct "
         "h<Owner::Id> { int MARK; };",
         "h<int> c;", NULL},
        {"template <class U> struct is_odd {}; template <class U, class = void> struct h;"
         "template <class U> struct h<U, typename is_odd<U>::type> { int MARK; };",
         "h<int> c;", NULL},
        {"struct Key {}; template <class U> struct h; template <class Key> struct h<Key *> { int "
         "MARK; };",
         "h<int *> c;", NULL},
    };
    check(cases, COUNT_OF(cases));
}

TEST(what_shapes_an_object_or_runs_at_start_up_stays) {
    static const Case cases[] = {
        {"struct S { int MARK; };", "S s;", "int x;"},
        {"struct S { virtual void MARK(); };", "S s;", NULL},
        {"struct B { virtual int f(); }; struct S : B { int f() { return MARK; } };", "S s;",
         "B b;"},
        {"struct S { S(int MARK); };", "S s = 1;", NULL},
        {"struct S { operator int() { return MARK; } };", "int x = S();", NULL},
        {"namespace unused { static Registrar MARK(\"name\"); }", "", NULL},
        {"namespace unused { static int MARK = add_hook(); }", "", NULL},
        {"namespace unused { struct { int x = hook(); } MARK; }", "", NULL},
        {"namespace unused { static Init MARK; }", "", NULL},
        {"namespace unused { int defined_here() { return MARK; } }", "", NULL},
        {"static inline __attribute__((constructor)) void MARK() {}", "", NULL},
        {"static __attribute__((global)) void MARK() {}", "", NULL},
        {"__attribute__((device)) constexpr int MARK = 1;", "", NULL},
        {"template struct MARK<int>;", "", NULL},
        {"namespace unused { int MARK; }", "", NULL},
        {"namespace unused { const char *MARK = \"\"; }", "", NULL},
        {"namespace unused { Registrar MARK(name); }", "", NULL},
        {"namespace std { struct string; } static const std::string MARK = \"\";", "", NULL},
        {"namespace unused { const int MARK = converts; }", "", NULL},
        {"struct S { static inline int MARK = add_hook(); };", "", NULL},
        {"int a[1]; static void *MARK[] = {reinterpret_cast<void *>(n::f), a, nullptr};",
         "auto p = MARK;", ""},
        {"static void *MARK[] = {reinterpret_cast<void *>(add_hook())};", "", NULL},
        {"static void *MARK[] = {reinterpret_cast<void *>(-converts)};", "", NULL},
        {"static void *MARK[] = {static_cast<void *>(converts)};", "", NULL},
        {"namespace a { int c[1]; } Hook c; static int *MARK[] = {c};", "", NULL},
        {"static void f() __attribute__((constructor)); static void f() { MARK; }", "", NULL},
        {"template <> int f<int>() { return MARK; }", "", NULL},
        {"template <class T> int done = add_hook<T>(); inline int f() { return done<MARK>; }", "",
         NULL},
        {"inline void f() {\n#pragma STDC FP_CONTRACT OFF\nMARK; }", "", NULL},
        {"namespace unused { static_assert(sizeof(long) == MARK); }", "", NULL},
        {"struct S {}; static_assert(sizeof(S) == MARK);", "S s;", "int x;"},
        {"template <class T> int done = add_hook<T>(); struct S { int f(int MARK); };"
         "inline int S::f(int) { return done<int>; }",
         "", NULL},
        {"namespace std { template <class C> const C Text<C>::end = C(); }"
         "inline void MARK(std::Text<char>) {}",
         NULL, ""},
        {"enum class E { e }; const std::array<E, 1> MARK = {E::e};", NULL, ""},
        {"constexpr int MARK = f(1); static const char *const NAMES[] = {\"MARK\"};", NULL, ""},
    };
    check(cases, COUNT_OF(cases));
    assert_contains(lean_of("/t/cub/x.h", "inline void MARK() {}", ""), "MARK");
    assert_contains(lean_of("/p/own.h", "inline void MARK() {}", ""), "MARK");
}

/* Whether an unused function goes from a header that -isystem has found. */
static bool is_pruned(const char *path, const char *listed_folder) {
    const char *text = str_fmt(test_arena, "# 1 \"%s\" 1 3\ninline void MARK() {}\n", path);
    const char *lean = lean_text(test_arena, text, strlen(text), LIST(listed_folder),
                                 &test_rules()->lean_settings);
    return !str_has(lean, "MARK");
}

TEST(only_the_listed_and_the_standard_libraries_are_pruned) {
    static const struct {
        const char *path, *listed_folder;
        bool pruned;
    } cases[] = {
        {"/usr/include/c++/12/vector", NULL, true},
        {"/usr/include/x86_64-linux-gnu/c++/12/bits/gthr.h", NULL, true},
        {"/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/map", NULL, true},
        {"/usr/lib/gcc/x86_64-linux-gnu/12/include/immintrin.h", NULL, true},
        {"/usr/lib/llvm-14/lib/clang/14.0.6/include/immintrin.h", NULL, true},
        {"/usr/include/math.h", NULL, true},
        {"/usr/include/aarch64-linux-gnu/bits/mathcalls.h", NULL, true},
        {"/env/x86_64-conda-linux-gnu/sysroot/usr/include/sys/types.h", NULL, true},
        {"/usr/include/cuda_fp16.hpp", NULL, true},
        {"/env/include/ATen/ATen.h", "/env/include", true},
        {"/env/include/cublas_api.h", "/env/include", true},
        {"/env/include/python3.11/object.h", "/env/include/python3.11", true},
        {"/site/torch/include/fmt/core.h", "/site/torch/include", true},
        {"/site/nvidia/cu13/include/new.h", "/site/nvidia/cu13/include", true},

        {"/opt/library/library.h", "/env/include", false},
        {"/opt/library/include/math.h", NULL, false},
        {"/usr/include/boost/math/bits/x.h", NULL, false},
        {"/usr/include/x86_64-linux-gnu/gmpxx.h", NULL, false},
        {"/usr/local/include/gflags/gflags.h", NULL, false},
        {"/env/include/absl/flags/flag.h", "/env/include", false},
        {"/env/include/cutlass/cutlass.h", "/env/include", false},
        {"/env/include/torch/../gmpxx.h", "/env/include", false},
        {"extbuild-prefix/include/gmpxx.h", "extbuild-prefix/include", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (is_pruned(cases[i].path, cases[i].listed_folder) != cases[i].pruned)
            fail_msg("%s should %s", cases[i].path, cases[i].pruned ? "be pruned" : "stay whole");
}

TEST(a_class_that_only_an_uncalled_virtual_names_loses_its_body) {
    const char *library =
        "struct Big final : Base { int MARK; }; struct S { virtual void run(Big &big) = 0; };";
    assert_contains(lean_of("/t/x.h", library, "S *s;"),
                    "struct Big;  struct S { virtual void run(Big &big) = 0; };");
    assert_contains(lean_of("/t/x.h", library, "void f(S *s) { s->run(g()); }"), "MARK");
}

TEST(declarations_end_where_they_do) {
    static const char *const dropped[] = {
        "template <class T> requires requires(T t) { t.x; } && requires { 1; } void MARK(T) {}",
        "struct MARK { MARK() : a{1}, b{2} {} int a, b; };",
        "inline void MARK() try { f(); } catch (...) { }",
        "inline auto MARK() { return R\"x(})\n#\")x\" + '}' + 1'000; }",
        "template <int N = (1 > 2), class T = V<V<int>>> inline T MARK() { return {}; }",
        "[[nodiscard]] inline ::T MARK() noexcept(true) { return {}; }",
    };
    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        const char *lean = lean_of("/t/x.h", str_fmt(test_arena, "%s int wanted();", dropped[i]),
                                   "int x = wanted();");
        assert_string_equal(
            str_trim(test_arena, str_until(test_arena, str_after(lean, "\" 1\n"), "#")),
            "int wanted();");
    }
}

TEST(lines_markers_and_lasting_pragmas_keep_their_places) {
    const char *library =
        "#pragma nv_exec_check_disable\ninline void f() {\n#pragma unroll\n# 9 \"/t/y.h\"\n"
        "#pragma GCC diagnostic push\n}\n#pragma pack(1)\n";
    assert_contains(lean_of("/t/x.h", library, ""),
                    "\" 1\n\n\n\n# 9 \"/t/y.h\"\n#pragma GCC diagnostic push\n\n#pragma pack(1)\n");
}

TEST(a_pragma_that_outlasts_a_class_body_follows_the_whole_declaration) {
    const char *library = "struct Big { void f() {\n#pragma GCC diagnostic push\n} };\n"
                          "struct S { virtual void run(Big &big) = 0; };";
    assert_contains(lean_of("/t/x.h", library, "S *s;"),
                    "struct Big; \n#pragma GCC diagnostic push\n\nstruct S");
}

TEST(text_that_cannot_be_read_is_refused_and_never_crashes) {
    assert_null(lean_of("/t/x.h", "void f() {", ""));
    static const char *const pieces[] = {
        "template", "<",      ">",        "struct",  "enum", "using", "namespace", "operator",
        "typedef",  "friend", "requires", "a",       "b",    "::",    "()",        "{}",
        "{ a; }",   "[]",     "=",        ";",       ",",    ":",     "&",         "~",
        "\"\"",     "1",      "extern",   "virtual", "int"};
    uint32_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        Buffer text = {.arena = test_arena};
        for (int i = 0; i < 14; i++) {
            seed = seed * 1664525U + 1013904223U;
            buffer_fmt(&text, "%s ", pieces[(seed >> 16) % COUNT_OF(pieces)]);
        }
        Arena scratch = {0};
        const char *whole =
            str_fmt(&scratch, "# 1 \"/t/x.h\"\n%s\n# 1 \"/p/a.cpp\"\n; a b = b(1);", text.text);
        assert_contains(
            lean_text(&scratch, whole, strlen(whole), LIST("/t"), &test_rules()->lean_settings),
            "a b = b(1);");
        arena_free(&scratch);
    }
}

TEST(a_function_that_goes_still_hides_others_and_can_be_imported) {
    const char *library = "namespace a { struct S {}; int f(S &); int f(S &, int); int g(S &);"
                          "int operator+(S, S); struct B { int m(S &); }; }";
    const char *lean = lean_of("/t/x.h", library, "int x = a::f(1) + a::B().m(1);");
    assert_lacks(lean, "struct S");
    assert_lacks(lean, " g(");
    assert_contains(lean, "void operator +(extbuild_none");
    assert_contains(lean, "void m(extbuild_none");
    assert_lacks(str_after(lean, "void f(extbuild_none"), "void f(");
}
