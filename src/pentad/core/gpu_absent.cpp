// gpu.hpp for builds without CUDA.
#include "pentad/core/error.hpp"
#include "pentad/core/gpu.hpp"

namespace pentad::gpu {
namespace {

[[noreturn]] void refuse() { throw InputError(why_absent()); }

}  // namespace

int count() { return 0; }
std::string why_absent() { return "this build of Pentad has no CUDA"; }
std::string describe(int) { refuse(); }
void select(int) { refuse(); }
int multiprocessors() { refuse(); }
std::size_t free_memory() { refuse(); }
void* allocate(std::size_t) { refuse(); }
void release(void*) noexcept {}
void* allocate_pinned(std::size_t) { refuse(); }
void release_pinned(void*) noexcept {}
void copy(void*, const void*, std::size_t) { refuse(); }
void synchronise() { refuse(); }
void check_launch() { refuse(); }
std::function<void()> record(const std::function<void()>&) { refuse(); }

}  // namespace pentad::gpu
