#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "pentad/flood/plan.hpp"

namespace pentad::flood {

/// Volumes in m³, since the start of the run.
struct Budget {
  double initial = 0;
  double present = 0;
  double from_rivers = 0;
  double boundary_in = 0;
  double boundary_out = 0;
  double max_depth = 0;
  std::int64_t wet_cells = 0;

  /// The water unaccounted for, relative to all that has been in the domain.
  [[nodiscard]] double error() const {
    const double involved = initial + from_rivers + boundary_in;
    return involved > 0 ? std::abs(present + boundary_out - involved) / involved : 0;
  }
};

struct Reading {
  double time, level, depth, u, v;
};

/// The shallow-water equations on one device per rank. All ranks make every call.
class Simulation {
public:
  static std::unique_ptr<Simulation> create(std::shared_ptr<const Plan> plan, Device device,
                                            Precision precision);
  static std::unique_ptr<Simulation> create(Model model, Device device, Precision precision,
                                            Ranks ranks = {});
  virtual ~Simulation() = default;

  /// Takes this many steps, or fewer if that brings the clock to `until`, which it then meets
  /// exactly. Returns the number taken. Throws RunError if the flow breaks down.
  virtual std::int64_t advance(std::int64_t steps,
                               double until = std::numeric_limits<double>::infinity()) = 0;
  std::int64_t advance_to(double time) {
    return advance(std::numeric_limits<std::int64_t>::max(), time);
  }

  [[nodiscard]] virtual double time() const = 0;
  [[nodiscard]] virtual std::int64_t steps() const = 0;
  [[nodiscard]] virtual Budget budget() const = 0;

  /// Streams a quantity to the root's sink: NaN outside the domain, and for a time that has not
  /// come.
  virtual void read(Quantity quantity, const FieldSink& sink, int window = 0) = 0;
  /// The whole field, on the root.
  std::vector<double> field(Quantity quantity, int window = 0);
  /// For each gauge, the steps since the last call.
  virtual std::vector<std::vector<Reading>> take_readings() = 0;

  virtual void restart_means(int window = 0) = 0;
  /// The maxima, the wet duration, and the times of arrival and of peak depth.
  virtual void restart_peaks(int window = 0) = 0;
  /// Takes in one of those from an earlier run.
  virtual void inherit(Quantity quantity, const FieldSource& earlier, int window = 0) = 0;

  virtual void save(StateWriter& writer) = 0;
  /// Continues what a simulation of the same model saved, on any device and number of ranks.
  virtual void load(const StateReader& reader) = 0;
};

}  // namespace pentad::flood
