#include "pentad/flood/storage.hpp"

#include <algorithm>
#include <cmath>

namespace pentad::flood {
namespace {

template <class T> Constants<T> constants_of(const Model& model) {
  return {.gravity = T(model.gravity),
          .root_gravity = T(std::sqrt(model.gravity)),
          .dry_depth = T(model.dry_depth),
          .half_theta = T(model.theta / 2),
          .half_over_theta = T(0.5 / model.theta),
          .roughness = T(model.roughness),
          .speed_cap = T(model.speed_cap),
          .friction = model.friction,
          .caps_speed = std::isfinite(model.speed_cap)};
}

}  // namespace

template <class T>
Storage<T>::Storage(const Plan& plan, Device device, TileShape shape)
    : clock(device, 1),
      crossings(device, plan.sites().boundaries.size()),
      readings(device, longest_request * (1 + gauge_values * plan.sites().gauges.size())),
      directory_(device, plan.domain().directory()),
      rests_(device, plan.sites().boundaries.size()),
      knots_(device, plan.sites().knots),
      boundaries_(device, plan.sites().boundaries),
      rivers_(device, plan.sites().rivers),
      gauges_(device, plan.sites().gauges) {
  const Model& model = plan.model();
  const std::size_t size = plan.domain().plane_size();
  planes_ = {device, size * flow_planes(model, precision_of<T>)};
  fields.index = plan.domain().index();
  fields.index.directory = directory_.data();
  fields.plane_size = size;
  fields.states = planes_.data();
  fields.bed = fields.state(2);
  T* last = fields.bed;
  if (Fields<T>::has_remainder) fields.remainder = last += size;
  if (model.roughness_map) fields.roughness_map = last += size;
  if (!model.rivers.empty()) fields.inflow = last + size;
  fields.clock = clock.data();
  fields.constants = constants_of<T>(model);
  planes_.upload(std::vector<T>(block_cells, T(outside_bed(BoundaryType::wall))),
                 fields.bed - planes_.data());
  allocate_windows(model, device);

  tiles = lay_tiles(plan.domain(), shape);
  const std::vector<TileTraits> traits = classify(tiles, plan.domain(), plan.sites());
  traits_ = {device, traits};
  activity_ = {device, 3 * traits.size()};
  for (const TileTraits tile : traits) all_awake_.push_back(!tile.idle);
  tiles.traits = traits_.data();
  tiles.wet[0] = activity_.data();
  tiles.wet[1] = tiles.wet[0] + traits.size();
  tiles.changed = tiles.wet[1] + traits.size();

  sites = {knots_.data(),       boundaries_.data(), int(boundaries_.size()), rivers_.data(),
           int(rivers_.size()), gauges_.data(),     int(gauges_.size()),     crossings.data(),
           readings.data(),     rests_.data()};
}

template <class T> void Storage<T>::allocate_windows(const Model& model, Device device) {
  std::size_t peaks = 0;
  std::size_t sums = 0;
  for (const auto& wanted : model.windows) {
    peaks += peak_planes(kept_for(wanted));
    sums += sum_planes(kept_for(wanted));
  }
  peaks_ = {device, peaks * fields.plane_size};
  sums_ = {device, sums * fields.plane_size};

  std::vector<Window<T>> list;
  // Cells no deeper than the dry depth may be skipped, so they cannot count as flooded.
  Window<T> next{0,
                 peaks_.data(),
                 sums_.data(),
                 model.start_time,
                 T(std::max(model.wet_threshold, model.dry_depth)),
                 T(model.film_depth)};
  for (const auto& wanted : model.windows) {
    next.kept = kept_for(wanted);
    list.push_back(next);
    next.peaks += peak_planes(next.kept) * fields.plane_size;
    next.sums += sum_planes(next.kept) * fields.plane_size;
  }
  windows = {device, list};
  fields.windows = windows.data();
  fields.window_count = peaks + sums > 0 ? int(list.size()) : 0;
}

template <class T> void Storage<T>::wake_all_tiles() {
  for (std::size_t array = 0; array < 3; ++array)
    activity_.upload(all_awake_, array * all_awake_.size());
}

template class Storage<float>;
template class Storage<double>;

}  // namespace pentad::flood
