#include "pentad/flood/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "pentad/core/gpu.hpp"
#include "pentad/core/halo.hpp"
#include "pentad/flood/field_access.hpp"
#include "pentad/flood/storage.hpp"
#include "pentad/flood/sweep.hpp"

namespace pentad::flood {
namespace {

constexpr int steps_per_graph = 8;

/// Enough of each series to tell whether its past has changed.
std::vector<double> forcing_until(const Model& model, double time) {
  std::vector<double> marks{time};
  const auto mark = [&](const Series& series) {
    if (series.empty()) return;
    for (const double share : {0.25, 0.5, 0.75, 1.}) {
      marks.push_back(
          view_of(series).integral(model.start_time, std::lerp(model.start_time, time, share)));
    }
  };
  for (const Boundary& boundary : model.boundaries) mark(boundary.level);
  for (const River& river : model.rivers) mark(river.discharge);
  return marks;
}

HaloExchange::Layout halo_layout(const Domain& domain, std::size_t value_bytes) {
  return {.width = reach,
          .components = 3,
          .value_bytes = value_bytes,
          .component_stride = std::int64_t(domain.plane_size()),
          .address = [&domain](const Index& at) -> std::int64_t {
            const Offset offset = domain.index()(int(at[0]), int(at[1]));
            return is_stored(offset) ? std::int64_t(offset) : -1;
          }};
}

template <Device D, class T> class Engine final : public Simulation {
public:
  explicit Engine(std::shared_ptr<const Plan> plan);

  std::int64_t advance(std::int64_t steps, double until) override;
  [[nodiscard]] double time() const override { return clock_.time; }
  [[nodiscard]] std::int64_t steps() const override { return clock_.steps; }
  [[nodiscard]] Budget budget() const override;
  std::vector<std::vector<Reading>> take_readings() override;

  void read(Quantity quantity, const FieldSink& sink, int window) override {
    access_.read(quantity, window, sink);
  }
  void restart_means(int window) override { restart(window, false, true); }
  void restart_peaks(int window) override { restart(window, true, false); }
  void inherit(Quantity quantity, const FieldSource& earlier, int window) override {
    access_.inherit(quantity, window, earlier);
  }
  void save(StateWriter& writer) override;
  void load(const StateReader& reader) override;

private:
  using Inspect = Inspection<D, T>;

  void restart(int window, bool peaks, bool means);
  void enqueue_step();
  void enqueue_steps(std::int64_t count);
  void download_readings();
  [[noreturn]] void report_failure() const;
  [[nodiscard]] Census census() const;
  [[nodiscard]] Crossings crossings() const;

  void upload_clock() { storage_.clock.upload({&clock_, 1}); }
  void download_clock() { storage_.clock.download({&clock_, 1}); }

  std::shared_ptr<const Plan> plan_;
  const Model& model_;
  const Decomposition& decomposition_;
  const Ranks& ranks_;
  Storage<T> storage_;
  const Fields<T>& fields_;
  HaloExchange halo_;
  FieldAccess<D, T> access_;
  std::function<void()> replay_steps_;

  /// Copies of what is on the device, up to date between calls.
  Clock clock_;
  std::vector<Window<T>> windows_;

  ExactSum initial_depth_;
  /// From before the checkpoint that was loaded.
  Crossings earlier_crossings_;
  std::vector<std::vector<Reading>> readings_;
};

template <Device D, class T>
Engine<D, T>::Engine(std::shared_ptr<const Plan> plan)
    : plan_(std::move(plan)),
      model_(plan_->model()),
      decomposition_(plan_->domain().decomposition()),
      ranks_(decomposition_.ranks()),
      storage_(*plan_, D, Sweep<D, T>::tile_shape(plan_->domain().owned())),
      fields_(storage_.fields),
      halo_(decomposition_, halo_layout(plan_->domain(), sizeof(T)), D),
      access_(*plan_, fields_),
      windows_(storage_.windows.to_host()),
      readings_(model_.gauges.size()) {
  clock_.start = clock_.time = model_.start_time;
  clock_.dx = model_.grid.dx;
  clock_.stride = model_.cfl * model_.grid.dx;
  clock_.shortest_step = model_.shortest_step;
  upload_clock();
  access_.set_from_model();
  halo_.exchange(fields_.state(0));
  Forcing<D, T>::note_rest(fields_, storage_.sites);
  storage_.wake_all_tiles();

  const Census water = census();
  initial_depth_ = water.depth;
  clock_.fastest = water.fastest;
  // Still water says little about the speed that it is about to reach, so start cautiously.
  clock_.longest_step = std::min(model_.first_step.value_or(clock_.stride),
                                 clock_.stride / std::max(water.steepest, 1e-30));
  upload_clock();
  for (int window = 0; window < int(windows_.size()); ++window) restart(window, true, true);
}

template <Device D, class T> void Engine<D, T>::enqueue_step() {
  const bool shared = ranks_.size() > 1;
  Forcing<D, T>::anticipate(fields_, storage_.sites);
  if (shared) {
    download_clock();
    clock_.fastest = ranks_.max(clock_.fastest);
    upload_clock();
  }
  Forcing<D, T>::begin_step(fields_);
  // The host's clock is still at the start of the step.
  if (shared) halo_.exchange(fields_.state(clock_.newer()));
  Forcing<D, T>::apply(fields_, storage_.sites);
  Sweep<D, T>::run(fields_, storage_.tiles);
  Forcing<D, T>::collect(fields_, storage_.sites);
}

template <Device D, class T> void Engine<D, T>::enqueue_steps(std::int64_t count) {
  if (D == Device::gpu && ranks_.size() == 1 && count >= steps_per_graph) {
    if (!replay_steps_) {
      replay_steps_ = gpu::record([&] {
        for (int step = 0; step < steps_per_graph; ++step) enqueue_step();
      });
    }
    for (; count >= steps_per_graph; count -= steps_per_graph) replay_steps_();
  }
  for (; count > 0; --count) enqueue_step();
}

template <Device D, class T> std::int64_t Engine<D, T>::advance(std::int64_t steps, double until) {
  if (std::isnan(until)) throw InputError("cannot advance to a time that is not a number");
  const std::int64_t before = clock_.steps;
  while (clock_.steps - before < steps && clock_.time < until) {
    // The device stops by itself at `until`; the estimate only saves queueing idle steps.
    const double estimate =
        (until - clock_.time) / std::min(clock_.stable_step(), clock_.longest_step);
    const auto count = std::min(std::int64_t(std::min<double>(estimate + 1, longest_request)),
                                steps - (clock_.steps - before));
    clock_.until = until;
    clock_.first_step = clock_.steps;
    clock_.last_step = clock_.steps + count;
    upload_clock();
    enqueue_steps(count);
    download_clock();
    clock_.fastest = ranks_.max(clock_.fastest);
    download_readings();
    if (clock_.failed || !std::isfinite(clock_.fastest)) report_failure();
  }
  return clock_.steps - before;
}

template <Device D, class T> void Engine<D, T>::download_readings() {
  if (readings_.empty()) return;
  const std::size_t columns = 1 + gauge_values * readings_.size();
  std::vector<double> table(columns * (clock_.steps - clock_.first_step));
  storage_.readings.download(table);
  // Each gauge is zero on all ranks but one; the times are on every rank.
  for (std::size_t row = 0; row < table.size() && !ranks_.is_root(); row += columns) table[row] = 0;
  ranks_.combine(Ranks::Combine::sum, table);
  for (std::size_t row = 0; row < table.size(); row += columns) {
    for (std::size_t gauge = 0; gauge < readings_.size(); ++gauge) {
      const double* values = &table[row + 1 + gauge_values * gauge];
      readings_[gauge].push_back({table[row], values[0], values[1], values[2], values[3]});
    }
  }
}

template <Device D, class T> std::vector<std::vector<Reading>> Engine<D, T>::take_readings() {
  return std::exchange(readings_, std::vector<std::vector<Reading>>(readings_.size()));
}

template <Device D, class T> void Engine<D, T>::report_failure() const {
  const Census water = census();
  const Grid& grid = model_.grid;
  const std::string when =
      fmt::format("at t = {:.10g} s, after {} steps", clock_.time, clock_.steps);
  const std::string where = fmt::format("({:.10g}, {:.10g})", grid.x(water.fastest_cell % grid.nx),
                                        grid.y(water.fastest_cell / grid.nx));
  if (!std::isfinite(clock_.fastest)) {
    throw RunError(fmt::format("the flow stopped being finite {}, at {}", when, where));
  }
  const std::string cause =
      water.fastest < clock_.fastest / 2
          ? "a river or a boundary is about to bring in very deep water"
          : fmt::format("a signal of {:.3g} m/s at {} sets it", water.fastest, where);
  throw RunError(fmt::format(
      "the time step fell to {:.3g} s {}, below the least allowed (dtmin, {:.3g} s): {}",
      clock_.stable_step(), when, clock_.shortest_step, cause));
}

template <Device D, class T> Census Engine<D, T>::census() const {
  const Census local = Inspect::census(fields_, decomposition_.local());
  Census all{ranks_.sum(local.depth),
             ranks_.sum(local.wet_cells),
             ranks_.max(local.deepest),
             ranks_.max(local.fastest),
             0,
             ranks_.max(local.steepest)};
  all.fastest_cell =
      std::int64_t(ranks_.max(local.fastest == all.fastest ? double(local.fastest_cell) : 0));
  return all;
}

template <Device D, class T> Crossings Engine<D, T>::crossings() const {
  const std::vector<Crossings> sites = storage_.crossings.to_host();
  const Crossings local = std::accumulate(sites.begin(), sites.end(), Crossings{});
  return earlier_crossings_ + Crossings{ranks_.sum(local.in), ranks_.sum(local.out)};
}

template <Device D, class T> Budget Engine<D, T>::budget() const {
  const double area = model_.grid.dx * model_.grid.dx;
  const Census water = census();
  const Crossings crossed = crossings();
  Budget budget{.initial = area * initial_depth_.value(),
                .present = area * water.depth.value(),
                .boundary_in = area * crossed.in.value(),
                .boundary_out = area * crossed.out.value(),
                .max_depth = water.deepest,
                .wet_cells = std::int64_t(water.wet_cells)};
  for (const River& river : model_.rivers) {
    budget.from_rivers += view_of(river.discharge).integral(clock_.start, clock_.time);
  }
  return budget;
}

template <Device D, class T> void Engine<D, T>::restart(int window, bool peaks, bool means) {
  if (window < 0 || window >= int(windows_.size())) throw InputError("there is no such window");
  if (means) windows_[window].opened = clock_.time;
  storage_.windows.upload(windows_);
  const bool has_means =
      (windows_[window].kept & bits(Quantity::mean_depth, Quantity::mean_momentum_flux)) != 0;
  if (peaks || has_means) Inspect::restart(fields_, window, peaks, means);
  synchronise(D);
}

template <Device D, class T> void Engine<D, T>::save(StateWriter& writer) {
  writer.put("clock", {clock_.time, double(clock_.steps), clock_.fastest, clock_.longest_step});
  writer.put("forcing", forcing_until(model_, clock_.time));
  const Crossings crossed = crossings();
  writer.put("initial_depth", initial_depth_.digits());
  writer.put("boundary_in", crossed.in.digits());
  writer.put("boundary_out", crossed.out.digits());
  for (std::size_t i = 0; i < windows_.size(); ++i) {
    writer.put(fmt::format("window{}.opened", i), {windows_[i].opened});
  }
  access_.save(writer, clock_.newer(), windows_);
}

template <Device D, class T> void Engine<D, T>::load(const StateReader& reader) {
  const std::vector<double> clock = reader.get("clock", 4);
  const std::vector<double> forcing = forcing_until(model_, clock[0]);
  const auto same = [](double a, double b) {
    return std::abs(a - b) <= 1e-12 * std::max(std::abs(a), 1.);
  };
  if (!std::ranges::equal(reader.get("forcing", forcing.size()), forcing, same)) {
    throw InputError(fmt::format(
        "a river's or a boundary's series has changed before the checkpoint's time, {:.10g} s",
        clock[0]));
  }
  const auto steps = std::int64_t(clock[1]);
  access_.load(reader, int(steps & 1), windows_);
  clock_.time = clock[0];
  clock_.steps = steps;
  clock_.fastest = clock[2];
  clock_.longest_step = clock[3];
  clock_.failed = false;
  upload_clock();
  const auto sum = [&](const char* name) { return ExactSum::from_digits(reader.get(name, 4)); };
  initial_depth_ = sum("initial_depth");
  earlier_crossings_ = {sum("boundary_in"), sum("boundary_out")};
  storage_.crossings.upload(std::vector<Crossings>(storage_.crossings.size()));
  for (std::size_t i = 0; i < windows_.size(); ++i) {
    windows_[i].opened = reader.get(fmt::format("window{}.opened", i), 1)[0];
  }
  storage_.windows.upload(windows_);
  storage_.wake_all_tiles();
  take_readings();
}

}  // namespace

std::unique_ptr<Simulation> Simulation::create(std::shared_ptr<const Plan> plan, Device device,
                                               Precision precision) {
  return on_device(device, [&](auto on) -> std::unique_ptr<Simulation> {
    if (precision == Precision::float32)
      return std::make_unique<Engine<on(), float>>(std::move(plan));
    return std::make_unique<Engine<on(), double>>(std::move(plan));
  });
}

std::unique_ptr<Simulation> Simulation::create(Model model, Device device, Precision precision,
                                               Ranks ranks) {
  return create(std::make_shared<Plan>(std::move(model), ranks), device, precision);
}

std::vector<double> Simulation::field(Quantity quantity, int window) {
  std::vector<double> whole;
  // Ranks own whole rows, and send them in order.
  const auto append = [&](const Box&, std::span<const double> rows) {
    whole.insert(whole.end(), rows.begin(), rows.end());
  };
  read(quantity, append, window);
  return whole;
}

}  // namespace pentad::flood
