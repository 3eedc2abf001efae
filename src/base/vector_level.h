/* Which hand-written vector kernels are used. All levels give the same answers. */
#ifndef FITPLOT_BASE_VECTOR_LEVEL_H
#define FITPLOT_BASE_VECTOR_LEVEL_H

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2,bmi,fma,popcnt")))
#define WITH_AVX512 \
    __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq,avx512vnni,bmi,fma,popcnt")))
#endif

typedef enum { VECTORS_PORTABLE, VECTORS_AVX2, VECTORS_AVX512 } VectorLevel;

/* The highest that this processor has. */
VectorLevel vector_level(void);

/* Lets tests run the lower levels. Not to be called during a job. */
void vector_level_limit(VectorLevel most);

#endif
