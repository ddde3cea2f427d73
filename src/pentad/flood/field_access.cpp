#include "pentad/flood/field_access.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pentad::flood {
namespace {

template <class T> Plane plane(T* values) { return {values, precision_of<T>}; }

/// Names in checkpoints, from Quantity::max_depth on. They are part of the format.
constexpr std::array statistic_names{"max_depth",
                                     "peak_time",
                                     "max_u",
                                     "max_v",
                                     "max_speed",
                                     "max_discharge",
                                     "max_momentum_flux",
                                     "arrival_time",
                                     "wet_duration",
                                     "mean_depth",
                                     "mean_u",
                                     "mean_v",
                                     "mean_speed",
                                     "mean_discharge",
                                     "mean_momentum_flux"};

}  // namespace

template <Device D, class T> void FieldAccess<D, T>::set_from_model() {
  const Model& model = plan_.model();
  const Domain& domain = plan_.domain();
  set(plane(fields_.bed), domain.stored(), padded(model.bed, [&](int x, int y) {
        return outside_bed(model.boundaries[int(domain.edge_of(x, y))].type);
      }));
  const auto zero = [](int, int) { return 0.; };
  if (model.roughness_map) {
    set(plane(fields_.roughness_map), domain.stored(), padded(model.roughness_map, zero));
  }
  const auto set_water = [&](int component, const FieldSource& source) {
    if (!source) return;
    set(plane(fields_.state(0) + component * fields_.plane_size), domain.decomposition().local(),
        padded(source, zero));
  };
  const auto depth_below_level = [&](const Box& box, std::span<double> values) {
    std::vector<double> bed(values.size());
    get(plane(fields_.bed))(box, bed);
    model.level(box, values);
    std::ranges::transform(values, bed, values.begin(), [](double level, double ground) {
      return std::max(level - ground, 0.);
    });
  };
  set_water(0, model.level ? depth_below_level : model.depth);
  set_water(1, model.u);
  set_water(2, model.v);
  Inspect::settle(fields_);
}

template <Device D, class T>
FieldSource FieldAccess<D, T>::padded(const FieldSource& source,
                                      const std::function<double(int, int)>& outside) const {
  return [this, source, outside](const Box& box, std::span<double> values) {
    const Box on_grid = box.within(plan_.model().grid.cells());
    std::vector<double> given(on_grid.size());
    if (!given.empty()) source(on_grid, given);
    const Domain& domain = plan_.domain();
    const std::int64_t width = on_grid.extent(0);
#pragma omp parallel for
    for (int y = int(box.begin[1]); y < int(box.end[1]); ++y) {
      double* value = &values[(y - box.begin[1]) * box.extent(0)];
      for (int x = int(box.begin[0]); x < box.end[0]; ++x) {
        *value++ =
            domain.is_inside(x, y) ? given[(y - on_grid.begin[1]) * width + x] : outside(x, y);
      }
    }
  };
}

template <Device D, class T>
void FieldAccess<D, T>::require_kept(Quantity quantity, int window) const {
  if (!is_statistic(quantity)) return;
  const auto& windows = plan_.model().windows;
  if (window < 0 || window >= int(windows.size()) ||
      (kept_for({quantity}) & ~kept_for(windows[window])) != 0) {
    throw InputError("that statistic is not kept: list it in the model's windows");
  }
}

template <Device D, class T>
void FieldAccess<D, T>::read(Quantity quantity, int window, const FieldSink& sink) {
  require_kept(quantity, window);
  plan_.domain().decomposition().gather(download([&](const Box& box, double* values) {
                                          Inspect::evaluate(fields_, quantity, window, box, values);
                                        }),
                                        sink);
}

template <Device D, class T>
void FieldAccess<D, T>::inherit(Quantity quantity, int window, const FieldSource& earlier) {
  if (!is_peak(quantity))
    throw InputError("only maxima, times and the wet duration can be inherited");
  require_kept(quantity, window);
  upload(plan_.domain().decomposition().local(), earlier,
         [&](const Box& box, const double* values) {
           Inspect::inherit(fields_, quantity, window, box, values);
         });
}

template <Device D, class T> auto FieldAccess<D, T>::terrain_planes() const -> NamedPlanes {
  NamedPlanes planes{{"bed", plane(fields_.bed)}};
  if (fields_.roughness_map != nullptr)
    planes.emplace_back("roughness", plane(fields_.roughness_map));
  return planes;
}

template <Device D, class T>
auto FieldAccess<D, T>::changing_planes(int copy, std::span<const Window<T>> windows) const
    -> NamedPlanes {
  const std::size_t size = fields_.plane_size;
  T* const state = fields_.state(copy);
  NamedPlanes planes{
      {"depth", plane(state)}, {"u", plane(state + size)}, {"v", plane(state + 2 * size)}};
  if (Fields<T>::has_remainder) planes.emplace_back("depth_remainder", plane(fields_.remainder));
  for (const Window<T>& window : windows) {
    for (std::size_t i = 0; i < statistic_names.size(); ++i) {
      const auto quantity = Quantity(int(Quantity::max_depth) + i);
      if (!window.keeps(quantity)) continue;
      const std::size_t offset = plane_of(window.kept, quantity) * size;
      planes.emplace_back(fmt::format("window{}.{}", &window - windows.data(), statistic_names[i]),
                          quantity < Quantity::wet_duration ? plane(window.peaks + offset)
                                                            : plane(window.sums + offset));
    }
  }
  return planes;
}

template <Device D, class T>
void FieldAccess<D, T>::save(StateWriter& writer, int copy, std::span<const Window<T>> windows) {
  const Decomposition& decomposition = plan_.domain().decomposition();
  for (const NamedPlanes& planes : {terrain_planes(), changing_planes(copy, windows)}) {
    for (const auto& [name, values] : planes) {
      decomposition.gather(get(values),
                           writer.field(name, decomposition.whole(), values.precision));
    }
  }
}

template <Device D, class T>
void FieldAccess<D, T>::load(const StateReader& reader, int copy,
                             std::span<const Window<T>> windows) {
  const Decomposition& decomposition = plan_.domain().decomposition();
  for (const auto& [name, values] : terrain_planes()) {
    bool differs = false;
    for (const Box& piece : decomposition.local().pieces()) {
      std::vector<double> saved(piece.size());
      std::vector<double> present(piece.size());
      reader.field(name, decomposition.whole())(piece, saved);
      get(values)(piece, present);
      differs |= saved != present;
    }
    if (decomposition.ranks().max(differs ? 1 : 0) > 0) {
      throw InputError(fmt::format("the {} has changed since the checkpoint was written", name));
    }
  }
  for (const auto& [name, values] : changing_planes(copy, windows)) {
    set(values, decomposition.local(), reader.field(name, decomposition.whole()));
  }
}

template <Device D, class T>
void FieldAccess<D, T>::set(Plane plane, const Box& cells, const FieldSource& source) {
  upload(cells, source,
         [&](const Box& box, const double* values) { Inspect::set(fields_, plane, box, values); });
}

template <Device D, class T> FieldSource FieldAccess<D, T>::get(Plane plane) {
  return download(
      [this, plane](const Box& box, double* values) { Inspect::get(fields_, plane, box, values); });
}

template <Device D, class T>
void FieldAccess<D, T>::upload(const Box& cells, const FieldSource& source,
                               const std::function<void(const Box&, const double*)>& use) {
  std::vector<double> values;
  for (const Box& piece : cells.pieces()) {
    values.resize(piece.size());
    source(piece, values);
    const double* const on_device = staging(values);
    if (D == Device::gpu) staging_.upload(values);
    use(piece, on_device);
  }
  synchronise(D);
}

template <Device D, class T>
FieldSource FieldAccess<D, T>::download(const std::function<void(const Box&, double*)>& fill) {
  return [this, fill](const Box& box, std::span<double> values) {
    fill(box, staging(values));
    if (D == Device::gpu) staging_.download(values);
  };
}

template <Device D, class T> double* FieldAccess<D, T>::staging(std::span<double> host) {
  if (D == Device::cpu) return host.data();
  if (staging_.size() < host.size()) staging_ = {D, host.size()};
  return staging_.data();
}

template class FieldAccess<Device::cpu, float>;
template class FieldAccess<Device::cpu, double>;
#if PENTAD_WITH_CUDA
template class FieldAccess<Device::gpu, float>;
template class FieldAccess<Device::gpu, double>;
#endif

}  // namespace pentad::flood
