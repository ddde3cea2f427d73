// The work of a step that is not the sweep: time step, boundary levels, rivers and gauges.
#pragma once

#include "pentad/core/device.hpp"
#include "pentad/core/exact_sum.hpp"
#include "pentad/flood/fields.hpp"
#include "pentad/flood/physics/boundary.hpp"
#include "pentad/flood/sites.hpp"

namespace pentad::flood {

/// The water that has crossed the boundary, as a sum of depths of single cells.
struct Crossings {
  ExactSum in;
  ExactSum out;

  PENTAD_INLINE friend Crossings operator+(const Crossings& a, const Crossings& b) {
    return {a.in + b.in, a.out + b.out};
  }
};

/// A gauge's level, depth, u and v.
inline constexpr int gauge_values = 4;

/// Sites, in the memory of the device.
struct SiteViews {
  const Knot* knots;
  const BoundarySite* boundaries;
  int boundary_count;
  const RiverSite* rivers;
  int river_count;
  const Offset* gauges;
  int gauge_count;
  /// One per boundary site.
  Crossings* crossings;
  /// A row for each step of the request in hand: the time, then each gauge's values.
  double* readings;
  /// One per boundary site.
  Rest<double>* rests;
};

template <Device D, class T> struct Forcing {
  /// Once, on the initial state with its halo.
  static void note_rest(const Fields<T>& fields, const SiteViews& sites);

  // The rest are in the order of a step.

  /// Raises the clock's fastest signal to allow for the water that the next step may bring in.
  static void anticipate(const Fields<T>& fields, const SiteViews& sites);
  static void begin_step(const Fields<T>& fields);
  static void apply(const Fields<T>& fields, const SiteViews& sites);
  /// After the sweep: counts the water at the boundary and reads the gauges.
  static void collect(const Fields<T>& fields, const SiteViews& sites);
};

}  // namespace pentad::flood
