#pragma once

#include <string>
#include <vector>

#include "pentad/core/buffer.hpp"
#include "pentad/flood/forcing.hpp"
#include "pentad/flood/inspection.hpp"
#include "pentad/flood/plan.hpp"
#include "pentad/flood/tiles.hpp"

namespace pentad::flood {

/// A request takes at most this many steps, which bounds the buffer of gauge readings.
inline constexpr int longest_request = 512;

/// The device memory of a simulation, and the views of it that kernels take.
template <class T> class Storage {
public:
  Storage(const Plan& plan, Device device, TileShape shape);

  Fields<T> fields{};
  Tiles tiles{};
  SiteViews sites{};

  Buffer<Clock> clock;
  Buffer<Window<T>> windows;
  Buffer<Crossings> crossings;
  Buffer<double> readings;

  /// Makes the next two steps sweep every tile.
  void wake_all_tiles();

private:
  void allocate_windows(const Model& model, Device device);

  Buffer<Offset> directory_;
  Buffer<T> planes_;
  Buffer<T> peaks_;
  Buffer<double> sums_;
  Buffer<TileTraits> traits_;
  Buffer<std::uint8_t> activity_;
  std::vector<std::uint8_t> all_awake_;
  Buffer<Rest<double>> rests_;
  Buffer<Knot> knots_;
  Buffer<BoundarySite> boundaries_;
  Buffer<RiverSite> rivers_;
  Buffer<Offset> gauges_;
};

}  // namespace pentad::flood
