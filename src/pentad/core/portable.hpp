// Marks for code that is compiled both as C++ and as CUDA.
#pragma once

#ifdef __CUDACC__
#define PENTAD_INLINE __host__ __device__ __forceinline__
#define PENTAD_LAMBDA [=] __host__ __device__
#else
#define PENTAD_INLINE [[gnu::always_inline]] inline
#define PENTAD_LAMBDA [=]
#endif
