#include "pentad/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pentad/io/checkpoint.hpp"
#include "pentad/io/io_thread.hpp"
#include "pentad/run/output_folder.hpp"
#include "pentad/run/progress_display.hpp"
#include "pentad/run/signals.hpp"

namespace pentad {
namespace {

/// The writer of the ranks that write nothing.
class Discard final : public StateWriter {
  FieldSink field(const std::string&, const Box&, Precision) override {
    return [](const Box&, std::span<const double>) {};
  }
};

std::unique_ptr<Case> prepare(const Request& request, Context& context) {
  std::unique_ptr<Case> job = request.solver->make_case(request.settings, context);
  context.require_memory(double(job->bytes_needed()), "this case");
  return job;
}

std::string describe(const Request& request, const Context& context, const Case& job) {
  const std::string threads =
      fmt::format("the CPU with {} thread{}", thread_count(), thread_count() > 1 ? "s" : "");
  return fmt::format(
      "{}: {}, in {} precision on {}{}", request.solver->name, job.describe(),
      name_of(context.precision), context.device == Device::gpu ? "the GPU" : threads,
      context.ranks.size() > 1 ? fmt::format(", on each of {} ranks", context.ranks.size()) : "");
}

class Run {
public:
  Run(Request request, const RunOptions& options)
      : options_(options),
        ranks_(options.ranks),
        request_(std::move(request)),
        folder_(options.out) {}

  Json execute() {
    set_up();
    try {
      loop();
    } catch (const RunError& error) {
      record_failure(error);
      throw;
    }
    Json done = summary(job_->results());
    write_summary(done);
    return done;
  }

private:
  void set_up() {
    std::optional<CheckpointReader> checkpoint;
    std::optional<std::uint64_t> seed;
    if (options_.resume) {
      if (!std::filesystem::exists(folder_.checkpoint())) {
        throw InputError(
            fmt::format("there is no checkpoint to resume from in {}", folder_.path().string()));
      }
      seed = checkpoint.emplace(folder_.checkpoint()).run().at("settings").at("seed");
    }
    context_ = make_context(request_, ranks_, options_.notify, seed);
    if (checkpoint) require_same_settings(checkpoint->run().at("settings"));
    job_ = prepare(request_, context_);
    folder_.check(context_.outputs, context_.inputs, options_.overwrite || options_.resume);
    if (checkpoint && ranks_.is_root()) checkpoint->verify();
    job_->allocate();

    ranks_.barrier();
    signals_.emplace();
    if (ranks_.is_root()) folder_.claim();
    if (checkpoint) {
      earlier_seconds_ = checkpoint->run().at("wall_seconds");
      stepping_seconds_ = checkpoint->run().at("stepping_seconds");
      job_->resume(folder_.path(), *checkpoint);
    } else {
      if (ranks_.is_root()) folder_.clear(context_.outputs);
      job_->start(folder_.path());
    }
    options_.announce(describe(request_, context_, *job_));
  }

  void require_same_settings(const Json& before) const {
    const Json now = Json::parse(to_text(request_.settings.to_json()));
    const auto shown = [](const Json& all, const std::string& key) {
      return all.contains(key) ? all[key].dump() : "not set";
    };
    if (before.at("solver") != now.at("solver")) {
      throw InputError(fmt::format("cannot resume: the checkpoint is of the solver {}",
                                   shown(before, "solver")));
    }
    for (const Key& key : full_schema(*request_.solver)) {
      const Setting* const setting = request_.settings.find(key.name);
      // A key that is newer than the checkpoint, and at its default, changes nothing.
      const bool is_new =
          !before.contains(key.name) && setting != nullptr && setting->origin.source.empty();
      if (key.may_change_on_resume || is_new || shown(before, key.name) == shown(now, key.name))
        continue;
      throw InputError(
          fmt::format("cannot resume: `{}` was {} when the checkpoint was written, and is now {}",
                      key.name, shown(before, key.name), shown(now, key.name)));
    }
  }

  void loop() {
    constexpr double seconds_per_batch = 0.1;
    const Setting& checkpoints = request_.settings["checkpoint"];
    const double interval = checkpoints["interval"].number();
    ProgressDisplay display(job_->progress(), options_.show_progress && ranks_.is_root());
    Stopwatch since_checkpoint;
    double batch = 1;
    bool stop = false;
    while (!stop && !job_->progress().finished) {
      const Stopwatch watch;
      job_->advance(std::int64_t(batch));
      const double seconds = watch.seconds();
      stepping_seconds_ += seconds;
      display.show(job_->progress());

      // Clocks and signals differ between ranks, but their decisions must not.
      std::array<double, 3> decision{
          seconds, double(StopSignals::received() || watch_.seconds() >= options_.max_runtime),
          double(interval > 0 && since_checkpoint.seconds() >= interval)};
      ranks_.combine(Ranks::Combine::max, decision);
      batch = std::clamp(batch * std::min(seconds_per_batch / decision[0], 4.), 1., 1e6);
      stop = decision[1] > 0;
      if (decision[2] > 0 && !stop) {
        write_checkpoint();
        since_checkpoint = {};
      }
    }
    if (!job_->progress().finished || checkpoints["final"].flag()) write_checkpoint();
    io_thread::flush();
  }

  void write_checkpoint() {
    if (!ranks_.is_root()) {
      Discard nowhere;
      job_->save(nowhere);
      return;
    }
    CheckpointWriter writer(folder_.checkpoint());
    job_->save(writer);
    // The checkpoint counts on the outputs so far, so they must reach the disk first.
    io_thread::flush();
    for (const auto& output : context_.outputs) {
      if (std::filesystem::exists(folder_.path() / output))
        File(folder_.path() / output, File::Mode::read).sync();
    }
    writer.commit({{"settings", request_.settings.to_json()},
                   {"wall_seconds", earlier_seconds_ + watch_.seconds()},
                   {"stepping_seconds", stepping_seconds_}});
  }

  [[nodiscard]] Json summary(const Json& results) const {
    const Progress progress = job_->progress();
    const double updates = double(progress.steps) * progress.updates_per_step;
    return {{"solver", request_.solver->name},
            {"device", name_of(context_.device)},
            {"precision", name_of(context_.precision)},
            {"threads", thread_count()},
            {"ranks", ranks_.size()},
            {"seed", context_.seed},
            {"steps", progress.steps},
            {"wall_seconds", earlier_seconds_ + watch_.seconds()},
            {"updates_per_second", stepping_seconds_ > 0 ? updates / stepping_seconds_ : 0},
            {"finished", progress.finished},
            {"settings", request_.settings.to_json()},
            {"results", results}};
  }

  void write_summary(const Json& summary) const {
    if (!ranks_.is_root()) return;
    File draft(draft_of(folder_.summary()), File::Mode::create);
    draft.append(to_text(summary) + "\n");
    draft.replace(folder_.summary());
  }

  void record_failure(const RunError& error) const {
    Json failed = summary(Json::object());
    failed["finished"] = false;
    failed["error"] = error.what();
    try {
      io_thread::flush();
      write_summary(failed);
    } catch (const RunError& second) {
      options_.notify(second.what());  // the first failure is the one to report
    }
  }

  const RunOptions& options_;
  const Ranks& ranks_;
  Stopwatch watch_;
  Request request_;
  Context context_;
  OutputFolder folder_;
  std::optional<StopSignals> signals_;
  std::unique_ptr<Case> job_;
  /// Before this process took over the run.
  double earlier_seconds_ = 0;
  double stepping_seconds_ = 0;
};

}  // namespace

Json run(Request request, const RunOptions& options) {
  return Run(std::move(request), options).execute();
}

std::string check(Request request, const RunOptions& options) {
  Context context = make_context(request, options.ranks, options.notify);
  const std::unique_ptr<Case> job = prepare(request, context);
  OutputFolder(options.out).check(context.outputs, context.inputs, true);
  std::string report;
  for (const Setting& setting : request.settings.children) {
    report += fmt::format("{} = {}\n", setting.name,
                          setting.to_json().dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  return report + fmt::format("\n{}\nmemory needed: {}{}", describe(request, context, *job),
                              format_bytes(options.ranks.max(double(job->bytes_needed()))),
                              options.ranks.size() > 1 ? " per rank" : "");
}

std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pentad
