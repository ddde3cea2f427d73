#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pentad/core/buffer.hpp"
#include "pentad/flood/inspection.hpp"
#include "pentad/flood/plan.hpp"

namespace pentad::flood {

/// Moves whole fields between a simulation's planes and sources and sinks, a piece at a time.
template <Device D, class T> class FieldAccess {
public:
  FieldAccess(const Plan& plan, const Fields<T>& fields) : plan_(plan), fields_(fields) {}

  /// The bed, the roughness and the initial water.
  void set_from_model();

  void read(Quantity quantity, int window, const FieldSink& sink);
  void inherit(Quantity quantity, int window, const FieldSource& earlier);

  /// `copy` is the newer copy of the state, and `windows` are the host's copies.
  void save(StateWriter& writer, int copy, std::span<const Window<T>> windows);
  void load(const StateReader& reader, int copy, std::span<const Window<T>> windows);

private:
  using Inspect = Inspection<D, T>;
  using NamedPlanes = std::vector<std::pair<std::string, Plane>>;

  [[nodiscard]] NamedPlanes terrain_planes() const;
  [[nodiscard]] NamedPlanes changing_planes(int copy, std::span<const Window<T>> windows) const;
  [[nodiscard]] FieldSource padded(const FieldSource& source,
                                   const std::function<double(int, int)>& outside) const;
  void require_kept(Quantity quantity, int window) const;

  void set(Plane plane, const Box& cells, const FieldSource& source);
  FieldSource get(Plane plane);
  /// Hands each piece of `cells` to `use`, in the memory of the device.
  void upload(const Box& cells, const FieldSource& source,
              const std::function<void(const Box&, const double*)>& use);
  /// A source of what `fill` leaves in the memory of the device.
  FieldSource download(const std::function<void(const Box&, double*)>& fill);
  double* staging(std::span<double> host);

  const Plan& plan_;
  const Fields<T>& fields_;
  Buffer<double> staging_;
};

}  // namespace pentad::flood
