#pragma once

// The widest vector of floats that the compiler was told it may use. gcc and clang give these
// types the arithmetic operators, so only loads, stores and roots need intrinsics.

#include <cmath>

struct Scalar {
    using Value = float;
    static constexpr const char *name = "scalar";
    static Value load(const float *from) {
        return *from;
    }
    static void store(float *to, Value value) {
        *to = value;
    }
    static Value root(Value value) {
        return std::sqrt(value);
    }
};

#if defined(__AVX512F__)
#include <immintrin.h>
struct Widest {
    using Value = __m512;
    static constexpr const char *name = "avx512";
    static Value load(const float *from) {
        return _mm512_loadu_ps(from);
    }
    static void store(float *to, Value value) {
        _mm512_storeu_ps(to, value);
    }
    static Value root(Value value) {
        return _mm512_sqrt_ps(value);
    }
};
#elif defined(__AVX2__)
#include <immintrin.h>
struct Widest {
    using Value = __m256;
    static constexpr const char *name = "avx2";
    static Value load(const float *from) {
        return _mm256_loadu_ps(from);
    }
    static void store(float *to, Value value) {
        _mm256_storeu_ps(to, value);
    }
    static Value root(Value value) {
        return _mm256_sqrt_ps(value);
    }
};
#elif defined(__aarch64__)
#include <arm_neon.h>
struct Widest {
    using Value = float32x4_t;
    static constexpr const char *name = "neon";
    static Value load(const float *from) {
        return vld1q_f32(from);
    }
    static void store(float *to, Value value) {
        vst1q_f32(to, value);
    }
    static Value root(Value value) {
        return vsqrtq_f32(value);
    }
};
#else
using Widest = Scalar;
#endif
