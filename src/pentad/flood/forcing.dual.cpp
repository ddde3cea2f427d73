#include "pentad/flood/forcing.hpp"

#include "pentad/core/launch.hpp"

namespace pentad::flood {
namespace {

PENTAD_INLINE SeriesView series(const SiteViews& sites, SeriesSpan span) {
  return {sites.knots + span.first, span.count};
}

/// The sum of value(series) per unit area over the rivers of a cell, for that cell's first site.
template <class Value>
PENTAD_INLINE double over_rivers(const SiteViews& sites, std::int64_t first, Value value) {
  double total = 0;
  for (auto i = first; i < sites.river_count && sites.rivers[i].cell == sites.rivers[first].cell;
       ++i) {
    total += value(series(sites, sites.rivers[i].discharge)) * sites.rivers[i].inverse_area;
  }
  return total;
}

PENTAD_INLINE bool is_first_of_cell(const SiteViews& sites, std::int64_t i) {
  return i == 0 || sites.rivers[i - 1].cell != sites.rivers[i].cell;
}

/// Calls visit(dx, dy, offset, cell) for each wet neighbour of a boundary site that is inside the
/// domain, with the cell's u turned to count outwards.
template <class T, class Visit>
PENTAD_INLINE void for_each_inner(const Fields<T>& fields, const T* state, const BoundarySite& site,
                                  Visit visit) {
  for (int side = 0; side < 4; ++side) {
    const int inwards = side % 2 == 0 ? 1 : -1;
    const int dx = side < 2 ? inwards : 0;
    const int dy = inwards - dx;
    const Offset at = fields.index(site.x + dx, site.y + dy);
    if (is_outside(fields.bed[at])) continue;
    Cell<T> cell = side < 2 ? fields.cell(state, at) : turned(fields.cell(state, at));
    cell.u *= -inwards;
    if (cell.depth > fields.constants.dry_depth) visit(dx, dy, at, cell);
  }
}

template <class T>
PENTAD_INLINE void set_opening(const Fields<T>& fields, const SiteViews& sites, std::int64_t i) {
  const Clock& clock = *fields.clock;
  const BoundarySite& site = sites.boundaries[i];
  const Rest<double> rest = sites.rests[i];
  const double low_level = site.level.count > 0
                               ? min(series(sites, site.level).at(clock.step_start), rest.level)
                               : rest.level;
  T* const state = fields.state(clock.older());
  Opening<T> widest{};
  for_each_inner(fields, state, site, [&](int dx, int dy, Offset at, const Cell<T>& cell) {
    // Over a few cells, and past the outermost, whose bed may be a copy of its neighbour's.
    const T near = fields.bed[fields.index(site.x + 2 * dx, site.y + 2 * dy)];
    const T far = fields.bed[fields.index(site.x + 6 * dx, site.y + 6 * dy)];
    const T fall = is_outside(max(near, far)) ? T(0) : (far - near) / 4;
    const Opening<T> one =
        opening(fields.constants, cell, fields.roughness(at), fall, T(clock.dx),
                {T(rest.level), T(rest.lowest_velocity), T(rest.highest_velocity)}, T(low_level));
    widest = {max(widest.drop, one.drop), min(widest.lowest_velocity, one.lowest_velocity),
              max(widest.highest_velocity, one.highest_velocity)};
  });
  state[site.cell] = widest.drop;
  state[site.cell + fields.plane_size] = widest.lowest_velocity;
  state[site.cell + 2 * fields.plane_size] = widest.highest_velocity;
}

}  // namespace

template <Device D, class T>
void Forcing<D, T>::note_rest(const Fields<T>& fields, const SiteViews& sites) {
  for_each(sites.boundary_count, PENTAD_LAMBDA(std::int64_t i) {
    Rest<double> rest{-highest_bed, 0, 0};
    for_each_inner(fields, fields.state(0), sites.boundaries[i],
                   [&](int, int, Offset, const Cell<T>& cell) {
                     rest = {max(rest.level, double(cell.bed) + cell.depth),
                             min<double>(rest.lowest_velocity, cell.u),
                             max<double>(rest.highest_velocity, cell.u)};
                   });
    sites.rests[i] = rest;
  });
}

template <Device D, class T>
void Forcing<D, T>::anticipate(const Fields<T>& fields, const SiteViews& sites) {
  for_each(sites.boundary_count + sites.river_count, PENTAD_LAMBDA(std::int64_t i) {
    Clock& clock = *fields.clock;
    if (clock.is_done()) return;
    const double gravity = fields.constants.gravity;
    const double horizon = clock.time + clock.longest_step;
    if (i < sites.boundary_count) {
      const BoundarySite& site = sites.boundaries[i];
      if (site.type == BoundaryType::open) return;
      const double depth =
          series(sites, site.level).peak(clock.time, horizon) - fields.bed[site.inner];
      if (depth > 0) keep_max_shared(&clock.fastest, sqrt(gravity * depth));
    } else if (is_first_of_cell(sites, i - sites.boundary_count)) {
      // The front 2 sqrt(g rate dt) of the water added in a step must itself keep to the stride.
      const double rate = over_rivers(sites, i - sites.boundary_count, [&](SeriesView discharge) {
        return discharge.peak(clock.time, horizon);
      });
      keep_max_shared(&clock.fastest, std::cbrt(4 * gravity * rate * clock.stride));
    }
  });
}

template <Device D, class T> void Forcing<D, T>::begin_step(const Fields<T>& fields) {
  Clock* const clock = fields.clock;
  for_each(1, PENTAD_LAMBDA(std::int64_t) { clock->begin_step(); });
}

template <Device D, class T>
void Forcing<D, T>::apply(const Fields<T>& fields, const SiteViews& sites) {
  for_each(sites.boundary_count + sites.river_count, PENTAD_LAMBDA(std::int64_t i) {
    const Clock& clock = *fields.clock;
    if (!clock.is_stepping()) return;
    if (i < sites.boundary_count) {
      const BoundarySite& site = sites.boundaries[i];
      if (site.type == BoundaryType::open) {
        set_opening(fields, sites, i);
        return;
      }
      // As a depth above a nearby bed, so that float holds it on high ground.
      const T bed = fields.bed[site.inner];
      T* const cell = fields.state(clock.older()) + site.cell;
      cell[fields.plane_size] =
          T(series(sites, site.level).at(clock.step_start + clock.dt / 2) - bed);
      cell[2 * fields.plane_size] = bed;
    } else if (const auto river = i - sites.boundary_count; is_first_of_cell(sites, river)) {
      fields.inflow[sites.rivers[river].cell] =
          T(over_rivers(sites, river, [&](SeriesView discharge) {
            return discharge.integral(clock.step_start, clock.time);
          }));
    }
  });
}

template <Device D, class T>
void Forcing<D, T>::collect(const Fields<T>& fields, const SiteViews& sites) {
  for_each(sites.boundary_count + sites.gauge_count, PENTAD_LAMBDA(std::int64_t i) {
    const Clock& clock = *fields.clock;
    if (!clock.is_stepping()) return;
    T* const state = fields.state(clock.newer());
    if (i < sites.boundary_count) {
      if (!sites.boundaries[i].is_owned) return;
      T& left = state[sites.boundaries[i].cell];
      ExactSum& total = left > 0 ? sites.crossings[i].out : sites.crossings[i].in;
      total = total + ExactSum(abs(left));
      left = 0;
      return;
    }
    const auto gauge = i - sites.boundary_count;
    double* const row = sites.readings + (clock.steps - 1 - clock.first_step) *
                                             (1 + gauge_values * sites.gauge_count);
    if (gauge == 0) row[0] = clock.time;
    if (!is_stored(sites.gauges[gauge])) return;
    const Cell<T> cell = fields.cell(state, sites.gauges[gauge]);
    double* const values = row + 1 + gauge_values * gauge;
    values[0] = double(cell.bed) + cell.depth;
    values[1] = cell.depth;
    values[2] = cell.u;
    values[3] = cell.v;
  });
}

template struct Forcing<this_device, float>;
template struct Forcing<this_device, double>;

}  // namespace pentad::flood
