#include <cuda_runtime.h>

#include <memory>

#include "pentad/core/error.hpp"
#include "pentad/core/gpu.hpp"

namespace pentad::gpu {
namespace {

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would report this one again
  throw RunError(std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

}  // namespace

int count() {
  int devices = 0;
  return cudaGetDeviceCount(&devices) == cudaSuccess ? devices : 0;
}

std::string why_absent() {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "no NVIDIA driver is installed";
  int devices = 0;
  return cudaGetErrorString(cudaGetDeviceCount(&devices));
}

std::string describe(int index) {
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, index), "listing GPUs");
  return std::string(device.name) + ", sm_" + std::to_string(device.major * 10 + device.minor) +
         ", " + std::to_string(device.totalGlobalMem >> 20) + " MiB";
}

void select(int index) { check(cudaSetDevice(index), "selecting the GPU"); }

int multiprocessors() {
  int device = 0;
  int number = 0;
  check(cudaGetDevice(&device), "querying the GPU");
  check(cudaDeviceGetAttribute(&number, cudaDevAttrMultiProcessorCount, device),
        "querying the GPU");
  return number;
}

std::size_t free_memory() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "querying memory");
  return free;
}

void* allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes), "allocating memory");
  check(cudaMemsetAsync(memory, 0, bytes, cudaStreamPerThread), "clearing memory");
  return memory;
}

void release(void* memory) noexcept { cudaFree(memory); }

void* allocate_pinned(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMallocHost(&memory, bytes), "allocating pinned memory");
  return memory;
}

void release_pinned(void* memory) noexcept { cudaFreeHost(memory); }

void copy(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, cudaStreamPerThread), "copying");
  synchronise();
}

void synchronise() { check(cudaStreamSynchronize(cudaStreamPerThread), "running a kernel"); }

void check_launch() { check(cudaGetLastError(), "launching a kernel"); }

std::function<void()> record(const std::function<void()>& enqueue) {
  check(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeThreadLocal),
        "recording a graph");
  cudaGraph_t graph = nullptr;
  try {
    enqueue();
  } catch (...) {
    if (cudaStreamEndCapture(cudaStreamPerThread, &graph) == cudaSuccess) cudaGraphDestroy(graph);
    throw;
  }
  check(cudaStreamEndCapture(cudaStreamPerThread, &graph), "recording a graph");
  cudaGraphExec_t executable = nullptr;
  const cudaError_t status = cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphDestroy(graph);
  check(status, "building a graph");
  return [shared = std::shared_ptr<CUgraphExec_st>(executable, cudaGraphExecDestroy)] {
    check(cudaGraphLaunch(shared.get(), cudaStreamPerThread), "replaying a graph");
  };
}

}  // namespace pentad::gpu
