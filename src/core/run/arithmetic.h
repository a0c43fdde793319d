/* Small functions on numbers. None needs the math library, which the module does not link. */
#pragma once

#include <stdint.h>

/* The builtin is a library call unless the whole build assumes the instruction. */
static inline int32_t nq_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* The caller sees to it that the result fits. */
static inline uint64_t nq_power(int32_t base, int32_t exponent) {
    uint64_t result = 1;
    for (int32_t i = 0; i < exponent; i++) {
        result *= (uint64_t)base;
    }
    return result;
}

/* The greatest common divisor, which is never negative. */
static inline int64_t nq_gcd(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

static inline double nq_magnitude(double value) {
    return __builtin_fabs(value);
}
