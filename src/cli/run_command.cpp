#include <fmt/format.h>

#include <iostream>

#include "catalogue.hpp"
#include "commands.hpp"
#include "pentad/run/run.hpp"
#include "pentad/run/units.hpp"

namespace pentad::cli {
namespace {

RunOptions options_of(const Arguments& arguments, const Ranks& ranks) {
  if (!(arguments.max_runtime > 0))
    throw InputError("--max-runtime: expected a positive number of seconds");
  RunOptions options{.out = arguments.out,
                     .resume = arguments.resume,
                     .overwrite = arguments.overwrite,
                     .max_runtime = arguments.max_runtime,
                     .show_progress = !arguments.quiet,
                     .ranks = ranks};
  if (options.out.empty()) options.out = std::filesystem::path(arguments.file).stem() += ".out";
  if (ranks.is_root())
    options.notify = [](const std::string& line) {
      std::cerr << "pentad: notice: " << line << '\n';
    };
  if (!arguments.quiet) options.announce = [ranks](const std::string& line) { say(ranks, line); };
  return options;
}

Request request_of(const Arguments& arguments, const Notify& notify) {
  std::vector<Setting> overrides;
  overrides.reserve(arguments.assignments.size());
  for (const std::string& text : arguments.assignments)
    overrides.push_back(parse_override(text, "--set"));
  const auto add_flag = [&](const std::string& key, const std::string& value) {
    if (!value.empty()) overrides.push_back(parse_override(key + "=" + value, "--" + key));
  };
  add_flag("device", arguments.device);
  add_flag("precision", arguments.precision);
  add_flag("threads", arguments.threads > 0 ? std::to_string(arguments.threads) : "");
  return read_request(arguments.file, overrides, solvers(), notify);
}

}  // namespace

ExitStatus run_command(const Arguments& arguments, const Ranks& ranks) {
  const RunOptions options = options_of(arguments, ranks);
  const Json summary = run(request_of(arguments, options.notify), options);
  const std::int64_t steps = summary["steps"];
  if (!summary["finished"]) {
    options.notify(fmt::format(
        "stopped after {} steps; the same command with --resume goes on from there", steps));
    return stopped_early;
  }
  options.announce(fmt::format("finished {} steps in {}, at {}updates/s; the results are in {}",
                               steps, format_duration(summary["wall_seconds"]),
                               format_count(summary["updates_per_second"]), options.out.string()));
  return done;
}

ExitStatus check_command(const Arguments& arguments, const Ranks& ranks) {
  const RunOptions options = options_of(arguments, ranks);
  say(ranks, check(request_of(arguments, options.notify), options));
  return done;
}

}  // namespace pentad::cli
