set(gpu_runtime gpu_absent.cpp)
if(PENTAD_WITH_CUDA)
  set(gpu_runtime gpu.cu)
endif()

pentad_library(core
  SOURCES box.cpp buffer.cpp decomposition.cpp device.cpp halo.cpp halo.dual.cpp ranks.cpp
          ${gpu_runtime}
  PUBLIC fmt::fmt hwy::hwy OpenMP::OpenMP_CXX
  PRIVATE $<TARGET_NAME_IF_EXISTS:MPI::MPI_C>)

target_compile_definitions(pentad_core PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX PUBLIC
  PENTAD_WITH_CUDA=$<BOOL:${PENTAD_WITH_CUDA}>
  PENTAD_WITH_MPI=$<BOOL:${MPI_C_FOUND}>
  HWY_COMPILE_ONLY_STATIC
  # Without this, Highway falls back to SSSE3 under -march=x86-64-v3 and -v4.
  HWY_DISABLE_PCLMUL_AES)
