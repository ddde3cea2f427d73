// What a solver gives the run loop and the command line.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pentad/core/box.hpp"
#include "pentad/core/ranks.hpp"
#include "pentad/io/schema.hpp"

namespace pentad {

/// Takes a line that the user should see, but that does not stop the run.
using Notify = std::function<void(const std::string&)>;

/// The circumstances of a run, which a solver reads its case in.
struct Context {
  /// The case file's; paths in it start from here.
  std::filesystem::path folder;
  Device device = Device::cpu;
  Precision precision = Precision::float32;
  Ranks ranks;
  std::uint64_t seed = 0;
  Notify notify;
  /// The files that have been read, which no output may replace.
  std::vector<std::filesystem::path> inputs;
  /// The files that will be written, relative to the output folder.
  std::vector<std::filesystem::path> outputs;
  /// What the device has free for this rank.
  double memory_limit = 0;

  /// The file that `setting` calls `name`. Throws InputError if it is not there.
  std::filesystem::path input(const Setting& setting, std::string_view name);
  /// The file that `setting` names, kept within the output folder.
  std::filesystem::path output(const Setting& setting);
  /// Throws InputError if `bytes` will not fit on this rank's device.
  void require_memory(double bytes, std::string_view what) const;
};

struct Progress {
  std::int64_t steps = 0;
  /// Cells, sites or particles.
  double updates_per_step = 0;
  /// From 0 to 1.
  double fraction = 0;
  bool finished = false;
  /// Where the run is, in its own terms, such as "t = 12 s".
  std::string position;
};

/// A run of one solver. Making one checks all of its input, but writes nothing and takes little
/// memory. Every rank makes every call; only the root writes files.
class Case {
public:
  virtual ~Case() = default;

  /// One line about the problem, for the user.
  [[nodiscard]] virtual std::string describe() const = 0;
  /// On this rank's device.
  [[nodiscard]] virtual std::size_t bytes_needed() const = 0;

  /// Sets up the initial state. Nothing has been written or removed yet.
  virtual void allocate() = 0;
  /// Creates the outputs.
  virtual void start(const std::filesystem::path& folder) = 0;
  /// In place of start: takes the state, and the outputs, back to where save() was called.
  virtual void resume(const std::filesystem::path& folder, const StateReader& reader) = 0;

  /// Takes up to this many steps, and writes or queues the outputs that fall due.
  virtual void advance(std::int64_t steps) = 0;
  [[nodiscard]] virtual Progress progress() const = 0;
  virtual void save(StateWriter& writer) = 0;
  /// For summary.json.
  [[nodiscard]] virtual Json results() = 0;
};

/// What a parent code's own keys ask for. Pentad's keys and flags beat them.
struct Wishes {
  std::optional<Device> device;
  int gpu_index = 0;
  Precision precision = Precision::float32;
};

struct BenchOptions {
  Context context;
  /// Zero for the benchmark's own size.
  std::int64_t size = 0;
};

struct Benchmark {
  std::string name;
  std::string unit;
  /// Times one run, and returns its rate. Throws RunError if the result is wrong.
  std::function<double(const BenchOptions&)> measure;
};

struct Solver {
  std::string name;
  Schema schema;
  /// Reads the parent code's own input; nothing if the text is not in that format.
  std::function<std::optional<Setting>(std::string_view text, const std::string& file_name,
                                       const Notify&)>
      read_native;
  std::function<Wishes(const Setting&)> wishes;
  std::function<std::unique_ptr<Case>(const Setting&, Context&)> make_case;
  std::vector<Benchmark> benchmarks;
};

/// Runs `work`, and puts the setting's place in front of any InputError.
template <class Work> auto blaming(const Setting& setting, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    setting.fail(error.what());
  }
}

}  // namespace pentad
