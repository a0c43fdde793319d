/* Counting bits in a hot loop. */
#pragma once

#include <stdint.h>

/* The builtin is a library call unless the whole build assumes the instruction. */
static inline int32_t nq_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}
