#include <algorithm>
#include <cmath>
#include <limits>

#include "pentad/io/raster.hpp"

namespace pentad {
namespace {

/// How one target cell draws on consecutive source cells along one axis.
struct Footprint {
  std::int64_t first;
  std::vector<double> weights;
  bool covered;

  [[nodiscard]] std::int64_t end() const { return first + std::int64_t(weights.size()); }
};

/// Cells that coincide but for the rounding of their coordinates must copy exactly.
double snapped(double position) {
  const double nearest = std::round(position);
  return std::abs(position - nearest) < 1e-5 ? nearest : position;
}

// Bilinear weights are the overlaps of a cell as wide as the source's, so one rule serves both
// ways.
Footprint footprint(const Axis& source, double centre, double spacing) {
  const auto count = double(source.count);
  const double middle = (centre - source.low_edge()) / source.spacing;
  const double half = std::max(spacing / source.spacing, 1.) / 2;
  const double low = std::clamp(snapped(middle - half), 0., count - 1);
  const double high = std::clamp(snapped(middle + half), 1., count);
  Footprint result{std::int64_t(low), {}, middle >= 0 && middle <= count};
  for (std::int64_t cell = result.first; double(cell) < high; ++cell) {
    result.weights.push_back((std::min(double(cell + 1), high) - std::max(double(cell), low)) /
                             (high - low));
  }
  return result;
}

std::vector<Footprint> footprints(const Axis& source, const Axis& target, std::int64_t begin,
                                  std::int64_t end) {
  std::vector<Footprint> all;
  for (std::int64_t i = begin; i < end; ++i)
    all.push_back(footprint(source, target.centre(i), target.spacing));
  return all;
}

double average(const Footprint& x, const Footprint& y, const Box& window,
               const std::vector<double>& values) {
  double total = 0;
  double weight = 0;
  const double* row =
      &values[(y.first - window.begin[1]) * window.extent(0) + x.first - window.begin[0]];
  for (std::size_t j = 0; j < y.weights.size(); ++j) {
    for (std::size_t i = 0; i < x.weights.size(); ++i) {
      const double value = row[j * window.extent(0) + i];
      if (std::isnan(value)) continue;
      total += x.weights[i] * y.weights[j] * value;
      weight += x.weights[i] * y.weights[j];
    }
  }
  return weight >= 0.5 ? total / weight : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

FieldSource resample(const Raster& raster, const Axis& x, const Axis& y, bool extend) {
  const auto all_columns =
      std::make_shared<const std::vector<Footprint>>(footprints(raster.x, x, 0, x.count));
  return [=](const Box& box, std::span<double> values) {
    constexpr std::int64_t largest_window = 1 << 22;
    const auto columns = std::span(*all_columns).subspan(box.begin[0], box.extent(0));
    const std::vector<Footprint> rows = footprints(raster.y, y, box.begin[1], box.end[1]);
    std::vector<double> source;
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
      Box window = Box::plane(columns.front().first, columns.back().end(), rows[first].first,
                              rows[first].first);
      while (end < rows.size() && window.size() < largest_window) window.end[1] = rows[end++].end();
      source.resize(window.size());
      raster.values(window, source);
#pragma omp parallel for if (window.size() > 1 << 16)
      for (std::size_t j = first; j < end; ++j) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
          values[j * columns.size() + i] = extend || (columns[i].covered && rows[j].covered)
                                               ? average(columns[i], rows[j], window, source)
                                               : std::numeric_limits<double>::quiet_NaN();
        }
      }
    }
  };
}

}  // namespace pentad
