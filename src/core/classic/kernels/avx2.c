#include "core/classic/kernels/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define NQ_TARGET __attribute__((target("avx2,bmi2,popcnt")))
#define NQ_VECTOR_BYTES 32
#define NQ_GATHER _pext_u64
/* Before Zen 3, AMD's processors take several cycles for each bit of the mask. */
#define NQ_GATHER_IS_FAST                                                                          \
    (__builtin_cpu_is("intel") || (__builtin_cpu_is("amd") && !__builtin_cpu_is("amdfam15h") &&    \
                                   !__builtin_cpu_is("amdfam17h")))
#include "core/classic/kernels/match.h"
#include "core/classic/kernels/packing.h"

#define HALVES(key) 2 * (key), 2 * (key) + 1
#define KEEP(a, b, c, d)                                                                           \
    { HALVES(a), HALVES(b), HALVES(c), HALVES(d) }
static _Alignas(32) const int32_t PACKING[16][8] = {NQ_PACKING_ORDERS};

static bool is_supported(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

/* Stores the keys that passed at `out`, and returns how many they are. */
NQ_INLINE size_t pack(vector keys, size_t passed, nq_key *out) {
    __m256i order = _mm256_load_si256((const void *)PACKING[passed]);
    _mm256_storeu_ps((void *)out, _mm256_permutevar8x32_ps((__m256)keys, order));
    return (size_t)__builtin_popcountll(passed);
}

/* A long list goes four vectors at a time, with all their tests before the first store. */
static NQ_TARGET size_t sift(nq_keys from, nq_key tested, nq_key wanted, nq_key added,
                             nq_key *out) {
    enum { BATCH = 4 };
    vector keys[BATCH];
    unsigned passed[BATCH] = {0};
    size_t kept = 0;
    size_t next = 0;
    for (; from.count - next > (size_t)BATCH * LANES; next += (size_t)BATCH * LANES) {
        NQ_UNROLL
        for (size_t i = 0; i < BATCH; i++) {
            keys[i] = (vector)_mm256_lddqu_si256((const void *)(from.keys + next + i * LANES));
            passed[i] = (unsigned)_mm256_movemask_pd((__m256d)((keys[i] & tested) == wanted));
        }
        NQ_UNROLL
        for (size_t i = 0; i < BATCH; i++) {
            kept += pack(keys[i] | added, passed[i], out + kept);
        }
    }
    for (; next < from.count; next += LANES) {
        keys[0] = (vector)_mm256_lddqu_si256((const void *)(from.keys + next));
        passed[0] = (unsigned)_mm256_movemask_pd((__m256d)((keys[0] & tested) == wanted));
        kept += pack(keys[0] | added, passed[0], out + kept);
    }
    return kept - nq_passed_beyond_end(passed[0], from.count, LANES);
}

const nq_kernel nq_avx2_kernel = {"avx2", is_supported, sift, match};
#endif
