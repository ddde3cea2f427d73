#include "pentad/flood/plan.hpp"

#include <fmt/format.h>

#include <cmath>

#include "pentad/flood/physics/statistics.hpp"

namespace pentad::flood {
namespace {

Model validated(Model model) {
  validate(model);
  return model;
}

void check_values(const FieldSource& source, const char* name, double lowest, const Grid& grid,
                  const Domain& domain) {
  if (!source) return;
  constexpr double highest = 1e6;
  std::vector<double> values;
  for (const Box& piece : domain.decomposition().local().pieces()) {
    values.resize(piece.size());
    source(piece, values);
    for (std::int64_t i = 0; i < piece.size(); ++i) {
      if (values[i] >= lowest && values[i] <= highest) continue;
      const int x = int(i % grid.nx);
      const int y = int(piece.begin[1] + i / grid.nx);
      if (!domain.is_inside(x, y)) continue;
      throw InputError(fmt::format(
          "the {} at ({:.10g}, {:.10g}) {}", name, grid.x(x), grid.y(y),
          std::isnan(values[i]) ? "is missing" : fmt::format("cannot be {:g}", values[i])));
    }
  }
}

}  // namespace

Plan::Plan(Model model, Ranks ranks)
    : model_(validated(std::move(model))),
      domain_(model_, ranks),
      sites_(locate_sites(model_, domain_)) {
  check_values(model_.roughness_map, "roughness", 0, model_.grid, domain_);
  check_values(model_.depth, "initial depth", 0, model_.grid, domain_);
  check_values(model_.level, "initial level", -std::numeric_limits<double>::infinity(), model_.grid,
               domain_);
  check_values(model_.u, "initial u", -1e6, model_.grid, domain_);
  check_values(model_.v, "initial v", -1e6, model_.grid, domain_);
}

std::size_t Plan::bytes(Precision precision) const {
  return domain_.plane_size() * bytes_per_cell(model_, precision) +
         domain_.directory().size() * sizeof(Offset) + sites_.rivers.size() * sizeof(RiverSite);
}

int flow_planes(const Model& model, Precision precision) {
  return (precision == Precision::float32 ? 8 : 7) + (model.roughness_map ? 1 : 0) +
         (model.rivers.empty() ? 0 : 1);
}

std::size_t bytes_per_cell(const Model& model, Precision precision) {
  std::size_t planes = flow_planes(model, precision);
  std::size_t sums = 0;
  for (const auto& window : model.windows) {
    planes += peak_planes(kept_for(window));
    sums += sum_planes(kept_for(window));
  }
  return planes * size_of(precision) + sums * sizeof(double);
}

std::uint32_t kept_for(const std::vector<Quantity>& wanted) {
  using enum Quantity;
  std::uint32_t kept = 0;
  for (const Quantity quantity : wanted) {
    kept |= bit(quantity);
    if (quantity == max_level || quantity == peak_time) kept |= bit(max_depth);
    if (quantity == mean_level) kept |= bit(mean_depth);
  }
  return kept & bits(max_depth, mean_momentum_flux);
}

}  // namespace pentad::flood
