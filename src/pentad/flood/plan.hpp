#pragma once

#include "pentad/flood/domain.hpp"
#include "pentad/flood/sites.hpp"

namespace pentad::flood {

/// A model, checked and laid out over the ranks. It takes little memory and needs no GPU.
class Plan {
public:
  /// Throws InputError if the model cannot run.
  explicit Plan(Model model, Ranks ranks = {});

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] const Sites& sites() const { return sites_; }

  /// The device memory that this rank's part of a simulation takes.
  [[nodiscard]] std::size_t bytes(Precision precision) const;

private:
  Model model_;
  Domain domain_;
  Sites sites_;
};

/// Two copies of depth, u and v; the bed; in single precision the depth's remainder; and, if there
/// are any, roughness and river inflow.
int flow_planes(const Model& model, Precision precision);
/// The device memory of one stored cell.
std::size_t bytes_per_cell(const Model& model, Precision precision);

/// The statistics that must be kept to give the wanted ones, one bit each.
std::uint32_t kept_for(const std::vector<Quantity>& wanted);

}  // namespace pentad::flood
