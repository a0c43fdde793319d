#include "core/classic/kernels/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define NQ_TARGET __attribute__((target("avx2,bmi2,popcnt")))
#define NQ_VECTOR_BYTES 32
#include "core/classic/kernels/match.h"
#include "core/classic/kernels/packing.h"

#define HALVES(key) 2 * (key), 2 * (key) + 1
#define KEEP(a, b, c, d)                                                                           \
    { HALVES(a), HALVES(b), HALVES(c), HALVES(d) }
static _Alignas(32) const int32_t PACKING[16][8] = {NQ_PACKING_ORDERS};

static bool is_supported(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

static NQ_TARGET size_t sift(nq_keys from, nq_key tested, nq_key wanted, nq_key added,
                             nq_key *out) {
    size_t kept = 0;
    unsigned passed = 0;
    for (size_t next = 0; next < from.count; next += LANES) {
        vector keys = (vector)_mm256_loadu_si256((const void *)(from.keys + next));
        passed = (unsigned)_mm256_movemask_pd((__m256d)((keys & tested) == wanted));
        __m256i order = _mm256_load_si256((const void *)PACKING[passed]);
        _mm256_storeu_si256((void *)(out + kept),
                            _mm256_permutevar8x32_epi32((__m256i)(keys | added), order));
        kept += (size_t)__builtin_popcount(passed);
    }
    return kept - nq_passed_beyond_end(passed, from.count, LANES);
}

const nq_kernel nq_avx2_kernel = {"avx2", is_supported, sift, match};
#endif
