#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "pentad/core/device.hpp"

namespace pentad {

using Memory = std::unique_ptr<void, void (*)(void*)>;

/// Zeroed and aligned for any vector unit.
Memory allocate(Device device, std::size_t bytes);

/// Copies between the host and `device`, or within it, and waits.
void copy_bytes(Device device, void* to, const void* from, std::size_t bytes);

/// An array in the memory of one device.
template <class T> class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

public:
  Buffer() = default;
  Buffer(Device device, std::size_t size)
      : device_(device), size_(size), memory_(allocate(device, size * sizeof(T))) {}
  Buffer(Device device, const std::vector<T>& values) : Buffer(device, values.size()) {
    upload(values);
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return size_; }

  void upload(std::span<const T> values, std::size_t offset = 0) {
    copy_bytes(device_, data() + offset, values.data(), values.size_bytes());
  }
  void download(std::span<T> values, std::size_t offset = 0) const {
    copy_bytes(device_, values.data(), data() + offset, values.size_bytes());
  }
  [[nodiscard]] std::vector<T> to_host() const {
    std::vector<T> values(size_);
    download(values);
    return values;
  }

private:
  Device device_ = Device::cpu;
  std::size_t size_ = 0;
  Memory memory_{nullptr, nullptr};
};

}  // namespace pentad
