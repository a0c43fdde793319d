#include "core/classic/kernels/kernel.h"

static const nq_kernel *const COMPILED[] = {
#if defined(__x86_64__)
    &nq_avx512_kernel,
    &nq_avx2_kernel,
#elif defined(__aarch64__)
    &nq_neon_kernel,
#endif
    &nq_portable_kernel,
    NULL,
};

size_t nq_list_kernels(const nq_kernel *kernels[NQ_MOST_KERNELS]) {
    size_t count = 0;
    for (const nq_kernel *const *kernel = COMPILED; *kernel; kernel++) {
        if (!(*kernel)->is_supported || (*kernel)->is_supported()) {
            kernels[count++] = *kernel;
        }
    }
    return count;
}
