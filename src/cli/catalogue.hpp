// What this build holds. CMake writes the lists.
#pragma once

#include <span>
#include <string_view>

#include "pentad/run/solver.hpp"

namespace pentad::cli {

std::span<const Solver> solvers();

struct ExampleFile {
  /// The example's name, a slash, and the file's name.
  std::string_view path;
  std::string_view bytes;
};

std::span<const ExampleFile> example_files();

}  // namespace pentad::cli
