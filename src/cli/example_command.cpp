#include <fmt/format.h>

#include <algorithm>

#include "catalogue.hpp"
#include "commands.hpp"
#include "pentad/io/file.hpp"
#include "pentad/io/text.hpp"

namespace pentad::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view case_name = "case.toml";

std::string example_of(const ExampleFile& file) { return fs::path(file.path).parent_path(); }

bool is_case(const ExampleFile& file) { return fs::path(file.path).filename() == case_name; }

/// The comment on the first line of its case.
std::string_view title_of(const ExampleFile& file) {
  return trim(file.bytes.substr(1, file.bytes.find('\n') - 1));
}

bool holds(const fs::path& path, std::string_view bytes) {
  if (!fs::is_regular_file(path) || fs::file_size(path) != bytes.size()) return false;
  std::string contents(bytes.size(), '\0');
  File(path, File::Mode::read).read(0, std::as_writable_bytes(std::span(contents)));
  return contents == bytes;
}

}  // namespace

ExitStatus example_command(const Arguments& arguments, const Ranks& ranks) {
  std::vector<std::string> names;
  std::vector<ExampleFile> files;
  for (const ExampleFile& file : example_files()) {
    if (is_case(file)) names.push_back(example_of(file));
    if (is_case(file) && arguments.name.empty())
      say(ranks, fmt::format("{:16} {}", names.back(), title_of(file)));
    if (example_of(file) == arguments.name) files.push_back(file);
  }
  if (arguments.name.empty() || !ranks.is_root()) return done;
  if (files.empty()) {
    throw InputError(fmt::format("there is no example {} (`pentad example` lists them){}",
                                 excerpt(arguments.name), suggestion(arguments.name, names)));
  }

  const fs::path folder = arguments.out.empty() ? arguments.name : arguments.out;
  const auto target = [&](const ExampleFile& file) {
    return folder / fs::path(file.path).filename();
  };
  for (const ExampleFile& file : files) {
    if (fs::exists(target(file)) && !holds(target(file), file.bytes)) {
      throw InputError(
          fmt::format("{} is already there, and differs from the example; choose another folder",
                      target(file).string()));
    }
  }
  fs::create_directories(folder);
  for (const ExampleFile& file : files) File(target(file), File::Mode::create).append(file.bytes);
  say(ranks, fmt::format("written; run it with: pentad run {}", (folder / case_name).string()));
  return done;
}

}  // namespace pentad::cli
