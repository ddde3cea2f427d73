// Refuses to start on a processor without the instructions that this build uses.
#ifdef __x86_64__
#include <cstdio>
#include <cstdlib>

namespace {

// It runs before any other initialiser, and is itself compiled for the oldest processors.
__attribute__((constructor(101), target("arch=x86-64"))) void check_processor() {
  __builtin_cpu_init();
  const char* missing = nullptr;
#ifdef __AVX512VBMI2__
  if (!__builtin_cpu_supports("avx512vbmi2")) missing = "AVX-512 VBMI2";
#endif
#ifdef __AVX512VL__
  if (!__builtin_cpu_supports("avx512vl")) missing = "AVX-512";
#endif
#ifdef __AVX2__
  if (!__builtin_cpu_supports("avx2")) missing = "AVX2";
#endif
#ifdef __SSE4_2__
  if (!__builtin_cpu_supports("sse4.2")) missing = "SSE4.2";
#endif
  if (missing == nullptr) return;
  std::fprintf(stderr,
               "pentad: error: this build (PENTAD_ARCH=" PENTAD_ARCH
               ") needs %s, which this processor lacks; "
               "build Pentad on this machine, or for a lower PENTAD_ARCH\n",
               missing);
  std::_Exit(1);
}

}  // namespace
#endif
