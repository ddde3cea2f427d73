#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "pentad/core/buffer.hpp"
#include "pentad/core/decomposition.hpp"

namespace pentad {

/// Fills the sites around a rank's box, edges and corners included, from the ranks that own them.
/// It works on any storage order: dense, blocked or even-odd.
class HaloExchange {
public:
  struct Layout {
    /// Sites deep, on each split axis.
    int width = 1;
    /// A site holds this many values, each of a multiple of 4 bytes.
    int components = 1;
    std::size_t value_bytes = 4;
    /// Values between one component of a site and the next.
    std::int64_t component_stride = 0;
    /// Where a site's first component lies, or a negative number if the site is not stored.
    /// Across a periodic edge, halo indices run on past the whole box instead of wrapping.
    std::function<std::int64_t(const Index&)> address;
  };

  HaloExchange(const Decomposition& decomposition, const Layout& layout, Device device);

  /// Between these two calls, the caller may work on anything that does not read the halo.
  void begin(const void* field);
  void finish(void* field);

  void exchange(void* field) {
    begin(field);
    finish(field);
  }

  /// What the kernels of one direction need.
  struct Transfer {
    const std::int64_t* addresses;
    std::int64_t sites;
    int components;
    int words_per_value;
    std::int64_t component_stride;
    std::uint32_t* packed;
  };

private:
  struct Traffic {
    Buffer<std::int64_t> addresses;
    Buffer<std::uint32_t> packed;
    Memory pinned{nullptr, nullptr};
    std::vector<Message> messages;
    Transfer transfer{};
  };
  struct Region {
    int peer;
    int tag;
    Box sites;
  };
  [[nodiscard]] Traffic make_traffic(const std::vector<Region>& regions,
                                     const Layout& layout) const;

  Ranks ranks_;
  Device device_;
  Traffic outgoing_;
  Traffic incoming_;
  std::function<void()> wait_;
};

template <Device D> struct HaloKernels {
  static void pack(const HaloExchange::Transfer& transfer, const std::uint32_t* field);
  static void unpack(const HaloExchange::Transfer& transfer, std::uint32_t* field);
};

}  // namespace pentad
