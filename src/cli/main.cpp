#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "commands.hpp"
#include "pentad/core/error.hpp"

namespace pentad::cli {
namespace {

using Command = ExitStatus (*)(const Arguments&, const Ranks&);

void add_hardware_flags(CLI::App& app, Arguments& arguments) {
  app.add_option("--device", arguments.device, "Where to run; auto takes a GPU if there is one")
      ->transform(CLI::IsMember({"auto", "cpu", "gpu"}, CLI::ignore_case));
  app.add_option("--threads", arguments.threads, "CPU threads per rank; by default one per core")
      ->check(CLI::Range(1, 4096));
}

void add_case_flags(CLI::App& app, Arguments& arguments) {
  app.add_option("CASE", arguments.file, "A TOML case, or a BG_param.txt")->required();
  app.add_option("--out", arguments.out, "The output folder; by default <case stem>.out");
  add_hardware_flags(app, arguments);
  app.add_option("--precision", arguments.precision)
      ->transform(CLI::IsMember({"single", "double"}, CLI::ignore_case));
  // Taken as it comes, since CLI11 would split a value in brackets.
  app.add_option_function<std::string>(
         "--set", [&](const std::string& text) { arguments.assignments.push_back(text); },
         "Changes a setting; may be repeated")
      ->trigger_on_parse()
      ->type_name("KEY=VALUE");
}

int execute(int argc, char** argv, const Ranks& ranks) {
  CLI::App app("Pentad: simulation on CPUs, GPUs and clusters", "pentad");
  app.set_version_flag("--version", PENTAD_VERSION);
  app.require_subcommand(0, 1);
  Arguments arguments;
  Command command = nullptr;
  const auto add = [&](const char* name, const char* help, Command chosen) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&command, chosen] { command = chosen; });
  };

  CLI::App& run = add("run", "Runs a case", run_command);
  add_case_flags(run, arguments);
  auto* const resume = run.add_flag("--resume", arguments.resume,
                                    "Continues from the checkpoint in the output folder");
  run.add_flag("--overwrite", arguments.overwrite, "Replaces earlier results")->excludes(resume);
  run.add_option("--max-runtime", arguments.max_runtime, "Stops with a checkpoint after this long")
      ->type_name("SECONDS");
  run.add_flag("--quiet", arguments.quiet, "Prints only notices and errors");

  add_case_flags(
      add("check", "Validates a case; prints its settings and the memory needed", check_command),
      arguments);

  CLI::App& example = add("example", "Lists the examples, or writes one out", example_command);
  example.add_option("NAME", arguments.name);
  example.add_option("DIR", arguments.out, "The folder to write; by default NAME");

  CLI::App& bench = add("bench", "Measures speed", bench_command);
  bench.add_option("NAME", arguments.names, "Benchmarks, or solvers; by default all");
  add_hardware_flags(bench, arguments);
  bench.add_option("--size", arguments.size, "Cells along a side")->check(CLI::Range(1, 1 << 22));
  bench.add_flag("--json", arguments.json, "Prints one JSON array");

  add("info", "Prints the version, build options and devices", info_command)
      .add_option("--keys", arguments.name, "Prints a solver's keys instead")
      ->type_name("SOLVER");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return ranks.is_root() ? app.exit(request) : done;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see pentad --help");
  }
  if (command == nullptr) throw InputError("expected a command\n\n" + app.help());
  return command(arguments, ranks);
}

/// Prints one message however many ranks have failed, and leaves none of them waiting.
int fail(const Ranks& ranks, ExitStatus status, const char* message) {
  const bool together = ranks.all_failed();
  if (ranks.is_root() || !together) std::cerr << "pentad: error: " << message << '\n';
  if (!together) Ranks::abort(status);
  return status;
}

}  // namespace

void say(const Ranks& ranks, const std::string& line) {
  if (ranks.is_root()) std::cout << line << '\n' << std::flush;
}

}  // namespace pentad::cli

int main(int argc, char** argv) {
  using namespace pentad;
  // A closed pipe or a full quota must come back as an error, not end the process mid-write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // So that results can be looked at during a run. The output folder has a lock of its own.
  setenv("HDF5_USE_FILE_LOCKING", "FALSE", 0);
  Ranks ranks;
  int status = cli::done;
  try {
    ranks = Ranks::world();
    status = cli::execute(argc, argv, ranks);
  } catch (const InputError& error) {
    status = cli::fail(ranks, cli::bad_input, error.what());
  } catch (const std::bad_alloc&) {
    status = cli::fail(ranks, cli::run_failed, "out of memory");
  } catch (const std::exception& error) {
    status = cli::fail(ranks, cli::run_failed, error.what());
  }
  Ranks::finish();
  return status;
}
