#include "pentad/run/output_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "pentad/core/error.hpp"

namespace pentad {

namespace fs = std::filesystem;

OutputFolder::Paths OutputFolder::all_files(const Paths& outputs) const {
  Paths files{checkpoint(), draft_of(checkpoint()), summary(), draft_of(summary())};
  for (const fs::path& output : outputs) files.push_back(path_ / output);
  return files;
}

void OutputFolder::check(const Paths& outputs, const Paths& inputs, bool may_replace) const {
  std::set<fs::path> seen;
  for (const fs::path& file : all_files(outputs)) {
    if (!seen.insert(file.lexically_normal()).second) {
      throw InputError(fmt::format("two outputs would both be written to {}", file.string()));
    }
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (!fs::status_known(status))
      throw InputError(fmt::format("cannot write {}: {}", file.string(), error.message()));
    if (!fs::exists(status)) continue;
    if (fs::is_directory(status))
      throw InputError(fmt::format("the output {} is a folder", file.string()));
    for (const fs::path& input : inputs) {
      if (!fs::equivalent(file, input)) continue;
      throw InputError(fmt::format(
          "the output {} is also an input; choose another name, or another folder with --out",
          file.string()));
    }
    if (!may_replace) {
      throw InputError(fmt::format(
          "{} holds earlier results ({}); add --overwrite to replace them or --resume to "
          "continue them, or choose another folder with --out",
          path_.string(), file.filename().string()));
    }
  }
}

void OutputFolder::claim() {
  std::error_code error;
  fs::create_directories(path_, error);
  if (!error && ::access(path_.c_str(), W_OK) != 0) error = {errno, std::generic_category()};
  if (error)
    throw InputError(fmt::format("cannot write to the folder {}: {}; choose another with --out",
                                 path_.string(), error.message()));
  if (!lock_.emplace(path_, File::Mode::read).try_lock()) {
    throw InputError(fmt::format("another run is writing to {}", path_.string()));
  }
}

void OutputFolder::clear(const Paths& outputs) const {
  for (const fs::path& file : all_files(outputs)) {
    fs::remove(file);
    fs::create_directories(file.parent_path());
  }
}

}  // namespace pentad
