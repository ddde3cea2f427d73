#pragma once

#include <limits>
#include <string>
#include <vector>

#include "pentad/core/ranks.hpp"

namespace pentad::cli {

enum ExitStatus : std::uint8_t { done = 0, run_failed = 1, bad_input = 2, stopped_early = 3 };

/// Empty or zero where a flag was not given.
struct Arguments {
  std::string file;
  std::string out;
  std::string device;
  std::string precision;
  int threads = 0;
  std::vector<std::string> assignments;
  bool resume = false;
  bool overwrite = false;
  double max_runtime = std::numeric_limits<double>::infinity();
  bool quiet = false;

  std::string name;
  std::vector<std::string> names;
  std::int64_t size = 0;
  bool json = false;
};

ExitStatus run_command(const Arguments& arguments, const Ranks& ranks);
ExitStatus check_command(const Arguments& arguments, const Ranks& ranks);
ExitStatus example_command(const Arguments& arguments, const Ranks& ranks);
ExitStatus bench_command(const Arguments& arguments, const Ranks& ranks);
ExitStatus info_command(const Arguments& arguments, const Ranks& ranks);

/// To standard output, on the root alone.
void say(const Ranks& ranks, const std::string& line);

}  // namespace pentad::cli
