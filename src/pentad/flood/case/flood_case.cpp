#include "pentad/flood/case/flood_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "pentad/flood/case/gauge_files.hpp"
#include "pentad/flood/case/inputs.hpp"
#include "pentad/flood/case/map_file.hpp"
#include "pentad/flood/case/picture.hpp"
#include "pentad/run/schedule.hpp"

namespace pentad::flood {
namespace {

namespace fs = std::filesystem;

/// The share of the grid that is in the domain, from a few rows.
double sampled_share(const Model& model) {
  constexpr int samples = 16;
  std::vector<double> bed(model.grid.nx);
  double inside = 0;
  for (int i = 0; i < samples; ++i) {
    const std::int64_t row = (2 * i + 1) * model.grid.ny / (2 * samples);
    model.bed(Box::plane(0, model.grid.nx, row, row + 1), bed);
    inside +=
        double(std::ranges::count_if(bed, [&](double height) { return height < model.mask; }));
  }
  return inside / samples / double(model.grid.nx);
}

/// Refuses a grid that cannot fit before all of its terrain is read.
std::shared_ptr<const Plan> make_plan(Model model, const Context& context) {
  const Grid& grid = model.grid;
  const double full = double(grid.nx) * double(grid.ny) *
                      double(bytes_per_cell(model, context.precision)) / context.ranks.size();
  context.require_memory(
      full > context.memory_limit ? full * std::max(sampled_share(model), 0.001) : full,
      fmt::format("the grid of {} x {} cells of {:g} m", grid.nx, grid.ny, grid.dx));
  return std::make_shared<Plan>(std::move(model), context.ranks);
}

class FloodCase final : public Case {
public:
  FloodCase(const Setting& settings, Context& context, Inputs inputs)
      : settings_(settings),
        context_(context),
        crs_(std::move(inputs.crs)),
        earlier_statistics_(std::move(inputs.earlier_statistics)),
        plan_(make_plan(std::move(inputs.model), context)),
        model_(plan_->model()),
        schedule_(model_.start_time, settings["endtime"].number(), settings["outputtimestep"]),
        maps_(settings, model_.grid, context.ranks.is_root()),
        map_name_(context.output(settings["outfile"])) {
    for (const Setting& gauge : settings["TSnodesout"].children)
      gauge_names_.push_back(context.output(gauge["file"]));
    if (settings.has("picture")) picture_name_ = context.output(settings["picture"]);
  }

  [[nodiscard]] std::string describe() const override {
    return fmt::format("{} x {} cells of {:g} m, from {:.10g} to {:.10g} s", model_.grid.nx,
                       model_.grid.ny, model_.grid.dx, model_.start_time, schedule_.end());
  }

  [[nodiscard]] std::size_t bytes_needed() const override {
    return plan_->bytes(context_.precision);
  }

  void allocate() override {
    simulation_ = Simulation::create(plan_, context_.device, context_.precision);
    for (const auto& [quantity, source] : earlier_statistics_) {
      simulation_->inherit(quantity, source);
    }
  }

  void start(const fs::path& folder) override {
    enter(folder);
    maps_.create(folder / map_name_, crs_, *simulation_);
    gauges_.create(model_);
    write_record();
  }

  void resume(const fs::path& folder, const StateReader& reader) override {
    enter(folder);
    simulation_->load(reader);
    if (simulation_->time() > schedule_.end()) {
      settings_["endtime"].fail(
          fmt::format("the checkpoint is already at {:.10g} s", simulation_->time()));
    }
    const auto records = std::size_t(reader.get("map_records", 1)[0]);
    maps_.reopen(folder / map_name_, records, records + schedule_.count_after(simulation_->time()));
    gauges_.cut_back(reader.get("gauge_bytes", gauge_names_.size()));
  }

  void advance(std::int64_t steps) override {
    const double due = schedule_.next_after(simulation_->time());
    try {
      simulation_->advance(steps, due);
    } catch (const RunError&) {
      gauges_.append(simulation_->take_readings());
      throw;
    }
    gauges_.append(simulation_->take_readings());
    if (simulation_->time() == due) write_record();
  }

  [[nodiscard]] Progress progress() const override {
    const double time = simulation_->time();
    const bool finished = time >= schedule_.end();
    return {simulation_->steps(), double(model_.grid.nx) * double(model_.grid.ny),
            finished ? 1 : (time - model_.start_time) / (schedule_.end() - model_.start_time),
            finished, fmt::format("t = {:.6g} s", time)};
  }

  void save(StateWriter& writer) override {
    simulation_->save(writer);
    writer.put("map_records", {double(maps_.records())});
    writer.put("gauge_bytes", gauges_.lengths());
  }

  [[nodiscard]] Json results() override {
    const Budget budget = simulation_->budget();
    return {{"time", simulation_->time()},
            {"volume_initial", budget.initial},
            {"volume_final", budget.present},
            {"volume_rivers", budget.from_rivers},
            {"volume_boundary_in", budget.boundary_in},
            {"volume_boundary_out", budget.boundary_out},
            {"volume_error", budget.error()},
            {"max_depth", budget.max_depth},
            {"wet_cells", budget.wet_cells}};
  }

private:
  void enter(const fs::path& folder) {
    folder_ = folder;
    if (!context_.ranks.is_root()) return;
    std::vector<fs::path> files;
    files.reserve(gauge_names_.size());
    for (const fs::path& name : gauge_names_) files.push_back(folder / name);
    gauges_ = GaugeFiles(files);
  }

  void write_record() {
    maps_.append(*simulation_);
    if (!picture_name_.empty() && progress().finished) {
      Image image = draw_flood_map(*simulation_, model_, int(model_.windows.size()) - 1);
      if (context_.ranks.is_root()) write_png(folder_ / picture_name_, std::move(image));
    }
    simulation_->restart_means();
    if (settings_["resetmax"].flag()) simulation_->restart_peaks();
  }

  const Setting& settings_;
  const Context& context_;
  std::string crs_;
  EarlierStatistics earlier_statistics_;
  std::shared_ptr<const Plan> plan_;
  const Model& model_;
  Schedule schedule_;
  MapFile maps_;
  GaugeFiles gauges_;
  fs::path folder_;
  fs::path map_name_;
  fs::path picture_name_;
  std::vector<fs::path> gauge_names_;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace

std::unique_ptr<Case> make_case(const Setting& settings, Context& context) {
  return std::make_unique<FloodCase>(settings, context, read_inputs(settings, context));
}

}  // namespace pentad::flood
