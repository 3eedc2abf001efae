#include "base/vector_level.h"

static VectorLevel highest_allowed = VECTORS_AVX512;

VectorLevel vector_level(void)
{
#ifdef __x86_64__
    if (highest_allowed >= VECTORS_AVX512 && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vnni"))
        return VECTORS_AVX512;
    if (highest_allowed >= VECTORS_AVX2 && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("fma"))
        return VECTORS_AVX2;
#endif
    return VECTORS_PORTABLE;
}

void vector_level_limit(VectorLevel most)
{
    highest_allowed = most;
}
