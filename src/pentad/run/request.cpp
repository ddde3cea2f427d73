#include "pentad/run/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "pentad/core/gpu.hpp"
#include "pentad/io/text.hpp"
#include "pentad/run/hardware.hpp"

namespace pentad {
namespace {

using enum Key::Kind;

bool is_toml(const std::filesystem::path& file, std::string_view text) {
  return lower(file.extension().string()) == ".toml" ||
         std::ranges::any_of(split(text, "\n"), [](std::string_view line) {
           return lower(trim(line.substr(0, line.find('=')))) == "solver";
         });
}

const Solver& named_solver(const Setting& given, std::span<const Solver> solvers) {
  Key key{.name = "solver", .kind = choice, .required = true};
  for (const Solver& solver : solvers) key.choices.push_back(solver.name);
  key.doc = fmt::format("A TOML case names its solver, such as solver = \"{}\".", key.choices[0]);
  Setting only = given;
  std::erase_if(only.children, [](const Setting& child) { return lower(child.name) != "solver"; });
  return *std::ranges::find(solvers, validate(only, {key})["solver"].text(), &Solver::name);
}

Request read_file(const std::filesystem::path& file, std::span<const Solver> solvers,
                  const Notify& notify) {
  const std::string text = read_text(file);
  if (is_toml(file, text)) {
    Setting given = parse_toml(text, file.string());
    return {file, &named_solver(given, solvers), std::move(given)};
  }
  for (const Solver& solver : solvers) {
    if (!solver.read_native) continue;
    if (auto given = solver.read_native(text, file.string(), notify))
      return {file, &solver, std::move(*given)};
  }
  throw InputError(
      fmt::format("{} is not a case: expected TOML with `solver = \"...\"`, or the input file "
                  "of a code that Pentad stands in for",
                  file.string()));
}

std::uint64_t fresh_seed(const Ranks& ranks) {
  std::random_device entropy;
  // Below 2^53, so that it survives any JSON reader.
  return std::uint64_t(ranks.from_root(
      double(std::uniform_int_distribution<std::uint64_t>(0, (1ULL << 53) - 1)(entropy))));
}

}  // namespace

Schema full_schema(const Solver& solver) {
  const Schema common{
      {.name = "solver",
       .kind = choice,
       .doc = "Required in TOML.",
       .fallback = solver.name,
       .choices = {solver.name}},
      {.name = "device",
       .kind = choice,
       .doc = "As `--device`.",
       .may_change_on_resume = true,
       .choices = {"auto", "cpu", "gpu"}},
      {.name = "precision",
       .kind = choice,
       .doc = "As `--precision`.",
       .choices = {"single", "double"}},
      {.name = "threads",
       .kind = integer,
       .doc = "As `--threads`.",
       .range = {1, 4096},
       .may_change_on_resume = true},
      {.name = "seed",
       .kind = integer,
       .doc = "For random numbers. Without it, a run draws one and records it.",
       .range = not_negative},
      {.name = "checkpoint",
       .kind = table,
       .doc = "When checkpoints are written, besides at an early stop.",
       .may_change_on_resume = true,
       .fields = {{.name = "interval",
                   .doc = "Seconds of wall-clock time between them; 0 for none.",
                   .fallback = "600",
                   .range = not_negative},
                  {.name = "final",
                   .kind = flag,
                   .doc = "One at the end, so that the run can be extended.",
                   .fallback = "true"}}},
  };
  Schema schema = solver.schema;
  schema.insert(schema.end(), common.begin(), common.end());
  return schema;
}

Request read_request(const std::filesystem::path& file, const std::vector<Setting>& overrides,
                     std::span<const Solver> solvers, const Notify& notify) {
  Request request = read_file(file, solvers, notify);
  request.settings.children.insert(request.settings.children.end(), overrides.begin(),
                                   overrides.end());
  request.settings = validate(request.settings, full_schema(*request.solver));
  return request;
}

Context make_context(Request& request, Ranks ranks, const Notify& notify,
                     std::optional<std::uint64_t> seed) {
  Setting& settings = request.settings;
  const Wishes wishes = request.solver->wishes(settings);
  Context context{.folder = request.file.parent_path(),
                  .precision = wishes.precision,
                  .ranks = ranks,
                  .notify = notify};
  context.inputs.push_back(request.file);

  const bool is_explicit = settings.has("device");
  const std::string device = is_explicit                    ? settings["device"].text()
                             : wishes.device == Device::cpu ? "cpu"
                                                            : "auto";
  // Flags beat the file, so its choice among GPUs holds only where they say nothing.
  context.device = select_device(device, is_explicit ? 0 : wishes.gpu_index, ranks);
  if (!is_explicit && wishes.device == Device::gpu && context.device == Device::cpu) {
    notify(fmt::format("{} asks for a GPU, but {}; running on the CPU", request.file.string(),
                       gpu::why_absent()));
  }
  if (settings.has("precision")) {
    context.precision =
        settings["precision"].text() == "single" ? Precision::float32 : Precision::float64;
  }
  select_threads(settings.has("threads") ? int(settings["threads"].integer()) : 0, ranks);
  context.seed = settings.has("seed") ? settings["seed"].integer()
                 : seed               ? *seed
                                      : fresh_seed(ranks);
  context.memory_limit = memory_share(context.device, ranks);

  settings.put({"device", std::string(name_of(context.device))});
  settings.put({"precision", std::string(name_of(context.precision))});
  settings.put({"threads", std::int64_t(thread_count())});
  settings.put({"seed", std::int64_t(context.seed)});
  return context;
}

}  // namespace pentad
