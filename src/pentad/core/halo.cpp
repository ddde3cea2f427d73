#include "pentad/core/halo.hpp"

#include <fmt/format.h>

#include "pentad/core/gpu.hpp"

namespace pentad {
namespace {

constexpr Box all_directions{{-1, -1, -1, -1}, {2, 2, 2, 2}};

/// The layers of the local box that face `direction` (depth < 0), or those just beyond (depth > 0).
Box layers(const Decomposition& decomposition, const Index& direction, int depth) {
  Box box = decomposition.local();
  for (int axis = 0; axis < max_axes; ++axis) {
    if (direction[axis] == 0) continue;
    const std::int64_t face = direction[axis] < 0 ? box.begin[axis] : box.end[axis];
    box.begin[axis] = std::min(face, face + direction[axis] * depth);
    box.end[axis] = std::max(face, face + direction[axis] * depth);
  }
  return box;
}

}  // namespace

HaloExchange::HaloExchange(const Decomposition& decomposition, const Layout& layout, Device device)
    : ranks_(decomposition.ranks()), device_(device) {
  for (int rank = 0; rank < ranks_.size(); ++rank) {
    for (int axis = 0; axis < max_axes; ++axis) {
      if (decomposition.is_split(axis) && decomposition.part(rank).extent(axis) < layout.width) {
        throw InputError(
            fmt::format("with {} ranks, a part of the grid is thinner than its halo "
                        "of {}; use fewer ranks",
                        ranks_.size(), layout.width));
      }
    }
  }
  std::vector<Region> sends;
  std::vector<Region> receives;
  all_directions.for_each_row([&](Index direction) {
    for (; direction[0] <= 1; ++direction[0]) {
      bool crosses_cut = direction != Index{};
      for (int axis = 0; axis < max_axes; ++axis) {
        if (direction[axis] != 0 && !decomposition.is_split(axis)) crosses_cut = false;
      }
      const auto peer = crosses_cut ? decomposition.neighbour(direction) : std::nullopt;
      if (!peer) continue;
      // Two ranks on a periodic axis meet twice, so the direction of travel is the tag.
      const int tag = 1 + int(all_directions.offset(direction));
      const int opposite = 1 + int(all_directions.size()) - tag;
      sends.push_back({*peer, tag, layers(decomposition, direction, -layout.width)});
      receives.push_back({*peer, opposite, layers(decomposition, direction, layout.width)});
    }
  });
  outgoing_ = make_traffic(sends, layout);
  incoming_ = make_traffic(receives, layout);
}

HaloExchange::Traffic HaloExchange::make_traffic(const std::vector<Region>& regions,
                                                 const Layout& layout) const {
  std::vector<std::int64_t> addresses;
  for (const Region& region : regions) {
    region.sites.for_each_row([&](Index at) {
      for (; at[0] < region.sites.end[0]; ++at[0]) addresses.push_back(layout.address(at));
    });
  }
  const std::size_t site_bytes = layout.components * layout.value_bytes;
  Traffic traffic;
  traffic.addresses = {device_, addresses};
  traffic.packed = {device_, addresses.size() * site_bytes / 4};
  traffic.transfer = {traffic.addresses.data(), std::int64_t(addresses.size()),
                      layout.components,        int(layout.value_bytes / 4),
                      layout.component_stride,  traffic.packed.data()};
  void* host = traffic.packed.data();
  if (device_ == Device::gpu && !addresses.empty()) {
    traffic.pinned = {gpu::allocate_pinned(addresses.size() * site_bytes), gpu::release_pinned};
    host = traffic.pinned.get();
  }
  auto* next = static_cast<std::byte*>(host);
  for (const Region& region : regions) {
    const std::size_t bytes = region.sites.size() * site_bytes;
    traffic.messages.push_back({region.peer, region.tag, {next, bytes}});
    next += bytes;
  }
  return traffic;
}

void HaloExchange::begin(const void* field) {
  on_device(device_, [&](auto device) {
    HaloKernels<device()>::pack(outgoing_.transfer, static_cast<const std::uint32_t*>(field));
  });
  if (outgoing_.pinned) {
    gpu::copy(outgoing_.pinned.get(), outgoing_.packed.data(), 4 * outgoing_.packed.size());
  }
  wait_ = ranks_.start(outgoing_.messages, incoming_.messages);
}

void HaloExchange::finish(void* field) {
  wait_();
  if (incoming_.pinned) {
    gpu::copy(incoming_.packed.data(), incoming_.pinned.get(), 4 * incoming_.packed.size());
  }
  on_device(device_, [&](auto device) {
    HaloKernels<device()>::unpack(incoming_.transfer, static_cast<std::uint32_t*>(field));
  });
}

}  // namespace pentad
