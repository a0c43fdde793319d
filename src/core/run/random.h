/* Seeded random numbers (SplitMix64), the same on every machine. */
#pragma once

#include <stdint.h>

#include "core/run/invariant.h"

/* Any value is a good seed. */
typedef struct {
    uint64_t state;
} nq_random;

static inline uint64_t nq_random_bits(nq_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* From 0 to bound - 1, with a bias too slight to matter to a search. */
static inline int32_t nq_random_below(nq_random *random, int32_t bound) {
    NQ_ASSERT(bound > 0);
    return (int32_t)((nq_random_bits(random) >> 32) * (uint64_t)bound >> 32);
}

/* Adds an item at a random place among `count` shuffled ones, so that all stay shuffled. */
static inline void nq_shuffle_in(nq_random *random, int32_t *items, int32_t count, int32_t item) {
    int32_t place = nq_random_below(random, count + 1);
    items[count] = items[place];
    items[place] = item;
}
