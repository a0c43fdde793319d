#include "core/classic/kernels/kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define NQ_TARGET __attribute__((target("avx512f,bmi2,popcnt")))
#define NQ_VECTOR_BYTES 64
#define NQ_GATHER _pext_u64
#define NQ_GATHER_IS_FAST true
#include "core/classic/kernels/match.h"

static bool is_supported(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("bmi2");
}

static NQ_TARGET size_t sift(nq_keys from, nq_key tested, nq_key wanted, nq_key added,
                             nq_key *out) {
    const __m512i wanted_lanes = _mm512_set1_epi64((int64_t)wanted);
    size_t kept = 0;
    __mmask8 passed = 0;
    for (size_t next = 0; next < from.count; next += LANES) {
        vector keys = (vector)_mm512_loadu_si512(from.keys + next);
        passed = _mm512_cmpeq_epi64_mask((__m512i)(keys & tested), wanted_lanes);
        /* Compressing straight to memory is very slow on AMD processors. */
        __m512i grown = (__m512i)(keys | added);
        _mm512_storeu_si512(out + kept, _mm512_mask_compress_epi64(grown, passed, grown));
        kept += (size_t)__builtin_popcount(passed);
    }
    return kept - nq_passed_beyond_end(passed, from.count, LANES);
}

const nq_kernel nq_avx512_kernel = {"avx512", is_supported, sift, match};
#endif
