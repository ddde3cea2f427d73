#include "pentad/flood/inspection.hpp"

#include "pentad/core/launch.hpp"
#include "pentad/flood/physics/update.hpp"

namespace pentad::flood {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// The cells of a box of fewer than 2^32, by their place in its list of values.
struct Cells {
  int x0;
  int y0;
  unsigned width;

  explicit Cells(const Box& box)
      : x0(int(box.begin[0])), y0(int(box.begin[1])), width(box.extent(0)) {}
  [[nodiscard]] PENTAD_INLINE int x(std::int64_t i) const { return x0 + int(unsigned(i) % width); }
  [[nodiscard]] PENTAD_INLINE int y(std::int64_t i) const { return y0 + int(unsigned(i) / width); }
};

template <class T> PENTAD_INLINE Cell<T> present(const Fields<T>& fields, Offset at) {
  return fields.cell(fields.state(fields.clock->newer()), at);
}

template <class T>
PENTAD_INLINE T& peak_of(const Fields<T>& fields, int window, Quantity quantity, Offset at) {
  const Window<T>& statistics = fields.windows[window];
  return statistics.peaks[plane_of(statistics.kept, quantity) * fields.plane_size + at];
}

template <class T>
PENTAD_INLINE double& sum_of(const Fields<T>& fields, int window, Quantity quantity, Offset at) {
  const Window<T>& statistics = fields.windows[window];
  return statistics.sums[plane_of(statistics.kept, quantity) * fields.plane_size + at];
}

template <class T>
PENTAD_INLINE double value_of(const Fields<T>& fields, Quantity quantity, int window, Offset at) {
  using enum Quantity;
  const Cell<T> cell = present(fields, at);
  if (is_outside(cell.bed)) return none;
  const Clock& clock = *fields.clock;
  const auto peak = [&](Quantity kept) { return double(peak_of(fields, window, kept, at)); };
  const auto sum = [&](Quantity kept) { return sum_of(fields, window, kept, at); };
  const auto span = [&] { return clock.time - fields.windows[window].opened; };
  const auto mean = [&](double now) { return span() > 0 ? sum(quantity) / span() : now; };
  const auto average_depth = [&] {
    return span() > 0 ? max(cell.depth - sum(mean_depth) / span(), 0.) : double(cell.depth);
  };
  const auto flow = [&] { return motion(cell.depth, cell.u, cell.v); };
  switch (quantity) {
    case bed: return cell.bed;
    case roughness: return fields.roughness(at);
    case depth: return cell.depth;
    case level: return double(cell.bed) + cell.depth;
    case u: return cell.u;
    case v: return cell.v;
    case speed: return flow().speed;
    case discharge: return flow().discharge;
    case momentum_flux: return flow().momentum_flux;
    case max_level: return cell.bed + peak(max_depth);
    case peak_time:
      return peak(max_depth) > fields.constants.dry_depth && peak(peak_time) > -infinity
                 ? clock.start + peak(peak_time)
                 : none;
    case arrival_time:
      return peak(arrival_time) > -infinity ? clock.start - peak(arrival_time) : none;
    case wet_duration: return sum(wet_duration);
    case mean_depth: return average_depth();
    case mean_level: return cell.bed + average_depth();
    case mean_u: return mean(cell.u);
    case mean_v: return mean(cell.v);
    case mean_speed: return mean(flow().speed);
    case mean_discharge: return mean(flow().discharge);
    case mean_momentum_flux: return mean(flow().momentum_flux);
    default: return peak(quantity);
  }
}

}  // namespace

template <Device D, class T>
Census Inspection<D, T>::census(const Fields<T>& fields, const Box& box) {
  const Cells cells(box);
  const auto count = PENTAD_LAMBDA(std::int64_t i) {
    const int x = cells.x(i);
    const int y = cells.y(i);
    const Offset at = fields.index(x, y);
    const Cell<T> cell = present(fields, at);
    if (is_outside(cell.bed) || cell.depth == 0) return Census{};
    const std::int64_t number = std::int64_t(y) * cells.width + x;
    if (!(cell.depth + norm(cell.u, cell.v) < T(1e18)))
      return Census{{}, 0, 0, infinity, number, 0};
    if (cell.depth <= fields.constants.dry_depth)
      return Census{ExactSum(cell.depth), 0, cell.depth, 0, 0, 0};
    const auto bed = [&](int dx, int dy) { return fields.bed[fields.index(x + dx, y + dy)]; };
    const T lowest = min(min(min(bed(-1, 0), bed(1, 0)), min(bed(0, -1), bed(0, 1))), cell.bed);
    const double front =
        2 * sqrt(double(fields.constants.gravity) * (cell.depth + (cell.bed - lowest)));
    const ExactSum remainder(Fields<T>::has_remainder ? fields.remainder[at] : 0);
    return Census{ExactSum(cell.depth) + remainder,
                  1,
                  cell.depth,
                  signal_speed(fields.constants, cell.depth, cell.u, cell.v),
                  number,
                  front};
  };
  return reduce(box.size(), Census{}, count, Plus());
}

template <Device D, class T>
void Inspection<D, T>::evaluate(const Fields<T>& fields, Quantity quantity, int window,
                                const Box& box, double* values) {
  const Cells cells(box);
  for_each(box.size(), PENTAD_LAMBDA(std::int64_t i) {
    values[i] = value_of(fields, quantity, window, fields.index(cells.x(i), cells.y(i)));
  });
}

template <Device D, class T>
void Inspection<D, T>::inherit(const Fields<T>& fields, Quantity quantity, int window,
                               const Box& box, const double* values) {
  const Cells cells(box);
  for_each(box.size(), PENTAD_LAMBDA(std::int64_t i) {
    using enum Quantity;
    const Offset at = fields.index(cells.x(i), cells.y(i));
    const Cell<T> cell = present(fields, at);
    const double value = values[i];
    if (is_outside(cell.bed) || !(abs(value) < infinity)) return;
    const auto raise = [&](Quantity kept, double to) {
      T& peak = peak_of(fields, window, kept, at);
      peak = max(peak, T(to));
    };
    if (quantity == wet_duration) {
      sum_of(fields, window, quantity, at) += value;
    } else if (quantity == peak_time) {
      peak_of(fields, window, quantity, at) = T(value - fields.clock->start);
    } else if (quantity == arrival_time) {
      raise(quantity, fields.clock->start - value);
    } else if (quantity == max_level) {
      if (value - cell.bed > fields.constants.dry_depth) raise(max_depth, value - cell.bed);
    } else {
      raise(quantity, value);
    }
  });
}

template <Device D, class T>
void Inspection<D, T>::restart(const Fields<T>& fields, int window, bool peaks, bool means) {
  for_each(std::int64_t(fields.plane_size), PENTAD_LAMBDA(std::int64_t i) {
    using enum Quantity;
    const auto at = Offset(i);
    const Window<T>& statistics = fields.windows[window];
    for (int number = int(max_depth); number <= int(mean_momentum_flux); ++number) {
      const auto quantity = Quantity(number);
      if (!statistics.keeps(quantity) || !(quantity >= mean_depth ? means : peaks)) continue;
      if (quantity >= wet_duration) {
        sum_of(fields, window, quantity, at) = 0;
      } else {
        peak_of(fields, window, quantity, at) = T(-infinity);
      }
    }
    const Cell<T> cell = present(fields, at);
    const Moment<T> instant{0, T(fields.clock->time - fields.clock->start), 0};
    if (peaks) sample(statistics, instant, at, fields.plane_size, cell.depth, cell);
  });
}

template <Device D, class T> void Inspection<D, T>::settle(const Fields<T>& fields) {
  for_each(std::int64_t(fields.plane_size), PENTAD_LAMBDA(std::int64_t i) {
    T* const cell = fields.state(fields.clock->newer()) + i;
    if (is_outside(fields.bed[i])) cell[0] = 0;
    if (cell[0] <= fields.constants.dry_depth)
      cell[fields.plane_size] = cell[2 * fields.plane_size] = 0;
  });
}

template <Device D, class T>
void Inspection<D, T>::get(const Fields<T>& fields, Plane plane, const Box& box, double* values) {
  const Cells cells(box);
  for_each(box.size(), PENTAD_LAMBDA(std::int64_t i) {
    const Offset at = fields.index(cells.x(i), cells.y(i));
    const double value = plane.precision == Precision::float32
                             ? static_cast<const float*>(plane.values)[at]
                             : static_cast<const double*>(plane.values)[at];
    values[i] = is_outside(fields.bed[at]) ? 0 : value;
  });
}

template <Device D, class T>
void Inspection<D, T>::set(const Fields<T>& fields, Plane plane, const Box& box,
                           const double* values) {
  const Cells cells(box);
  for_each(box.size(), PENTAD_LAMBDA(std::int64_t i) {
    const Offset at = fields.index(cells.x(i), cells.y(i));
    if (!is_stored(at)) return;
    if (plane.precision == Precision::float32) {
      static_cast<float*>(plane.values)[at] = float(values[i]);
    } else {
      static_cast<double*>(plane.values)[at] = values[i];
    }
  });
}

template struct Inspection<this_device, float>;
template struct Inspection<this_device, double>;

}  // namespace pentad::flood
