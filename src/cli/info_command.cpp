#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalogue.hpp"
#include "commands.hpp"
#include "pentad/core/gpu.hpp"
#include "pentad/io/text.hpp"
#include "pentad/run/hardware.hpp"
#include "pentad/run/request.hpp"
#include "pentad/run/units.hpp"

namespace pentad::cli {

ExitStatus info_command(const Arguments& arguments, const Ranks& ranks) {
  std::vector<std::string> names;
  for (const Solver& solver : solvers()) {
    names.push_back(solver.name);
    if (solver.name != arguments.name) continue;
    say(ranks, fmt::format("# Keys of the {0} solver\n\n`pentad info --keys {0}` prints this page. "
                           "Keys ignore letter case.\n\n{1}",
                           solver.name, describe(full_schema(solver))));
    return done;
  }
  if (!arguments.name.empty()) {
    throw InputError(fmt::format("expected one of the solvers {}, not {}", fmt::join(names, ", "),
                                 excerpt(arguments.name)));
  }

  select_threads(0, ranks);
  const auto row = [&](const std::string& label, const std::string& value) {
    say(ranks, fmt::format("{:9}{}", label, value));
  };
  row("version", PENTAD_VERSION);
  row("solvers", fmt::format("{}", fmt::join(names, ", ")));
  row("built", fmt::format("for {}; {}; {}", PENTAD_ARCH,
                           cuda_built ? "with CUDA for " PENTAD_CUDA_ARCHITECTURES : "without CUDA",
                           mpi_built ? "with MPI" : "without MPI"));
  row("vectors", vector_unit());
  row("cpu", fmt::format("{} threads, {} free", thread_count(),
                         format_bytes(double(free_memory(Device::cpu)))));
  if (gpu::count() == 0) row("gpu", "none: " + gpu::why_absent());
  for (int i = 0; i < gpu::count(); ++i) row(fmt::format("gpu {}", i), gpu::describe(i));
  return done;
}

}  // namespace pentad::cli
