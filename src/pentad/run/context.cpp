#include <fmt/format.h>

#include <algorithm>

#include "pentad/io/text.hpp"
#include "pentad/run/solver.hpp"
#include "pentad/run/units.hpp"

namespace pentad {
namespace {

/// Cases written on Windows have backslashes.
std::filesystem::path portable(std::string_view name) {
  return replace_all(std::string(name), "\\", "/");
}

}  // namespace

std::filesystem::path Context::input(const Setting& setting, std::string_view name) {
  std::filesystem::path file = folder / portable(name);
  blaming(setting, [&] { require_file(file); });
  inputs.push_back(file);
  return file;
}

std::filesystem::path Context::output(const Setting& setting) {
  std::filesystem::path file = portable(setting.text()).lexically_normal();
  const bool has_control =
      std::ranges::any_of(setting.text(), [](unsigned char letter) { return letter < ' '; });
  if (!file.has_filename() || file.filename() == "." || file.filename() == ".." || has_control) {
    setting.fail(fmt::format("expected the name of a file, not {}", excerpt(setting.text())));
  }
  if (file.is_absolute() || *file.begin() == ".." || file.begin()->string().ends_with(':')) {
    file = file.filename();
    notify(fmt::format("{}: outputs go to the output folder, so this one is {} there",
                       setting.where(), file.string()));
  }
  outputs.push_back(file);
  return file;
}

void Context::require_memory(double bytes, std::string_view what) const {
  if (ranks.max(bytes > memory_limit ? 1 : 0) == 0) return;
  throw InputError(
      fmt::format("{} is too large for memory: it needs {}{} on the {}, which has {} free", what,
                  format_bytes(ranks.max(bytes)), ranks.size() > 1 ? " per rank" : "",
                  device == Device::gpu ? "GPU" : "CPU", format_bytes(-ranks.max(-memory_limit))));
}

}  // namespace pentad
