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

}  // namespace

template <Device D, class T>
void Forcing<D, T>::anticipate(const Fields<T>& fields, const SiteViews& sites) {
  for_each(sites.boundary_count + sites.river_count, PENTAD_LAMBDA(std::int64_t i) {
    Clock& clock = *fields.clock;
    if (clock.is_done()) return;
    const double gravity = fields.constants.gravity;
    const double horizon = clock.time + clock.longest_step;
    if (i < sites.boundary_count) {
      const BoundarySite& site = sites.boundaries[i];
      if (site.level.count == 0) return;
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
      if (site.level.count == 0) return;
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
