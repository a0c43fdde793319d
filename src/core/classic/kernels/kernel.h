/* The two inner steps of counting, written once for each instruction set.
 *
 * Both work on keys. A key is a group of queens reduced to the diagonals they stand on, a bit to
 * a diagonal, so that two groups are at peace exactly when their keys share no bit. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

typedef uint64_t nq_key;

enum {
    NQ_KEY_BITS = 64,
    NQ_SIFT_SLACK = 8,       /* keys that `sift` may read and write past the ends of its lists */
    NQ_BLOCK_KEYS = 512,     /* keys that `match` tests at once */
    NQ_MATCH_MOST_BITS = 42, /* the lowest bits, which are all that `match` can compare */
    NQ_MATCH_SCRATCH = 56 * 1024, /* bytes */
    NQ_MOST_KERNELS = 3,
};

typedef struct {
    const nq_key *keys;
    size_t count;
} nq_keys;

typedef struct {
    const char *name;
    bool (*is_supported)(void); /* NULL if every processor of the architecture has it */
    /* Copies to another list the keys whose `tested` bits equal `wanted`, with the `added` bits
     * set, and returns how many. */
    size_t (*sift)(nq_keys from, nq_key tested, nq_key wanted, nq_key added, nq_key *out);
    /* How many pairs of a block key and a query share none of the `live` bits. No pair may share a
     * lower bit than the highest of those, unless it is live too. */
    uint64_t (*match)(nq_keys block, nq_keys queries, nq_key live, void *scratch);
} nq_kernel;

/* A vector `sift` runs past the end of its list rather than test for it at every step. This is
 * how many keys to take back, given the last step's mask of passes. */
static inline size_t nq_passed_beyond_end(unsigned passed, size_t count, size_t keys_per_step) {
    return (size_t)__builtin_popcount(passed >> ((count - 1) % keys_per_step + 1));
}

/* Each exists only when compiled for its architecture. */
extern const nq_kernel nq_avx512_kernel, nq_avx2_kernel, nq_neon_kernel, nq_portable_kernel;

/* The kernels that this processor can run, best first. Returns how many. */
size_t nq_list_kernels(const nq_kernel *kernels[NQ_MOST_KERNELS]);

#pragma GCC visibility pop
