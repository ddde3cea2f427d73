// A thin cover for the netCDF library. Use it only on the I/O thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pentad {

class Netcdf {
public:
  enum class Mode : std::uint8_t { read, create, update };
  enum class Type : std::uint8_t { int32, float32, float64 };
  struct Dimension {
    std::string name;
    std::size_t length;
  };
  using Extents = std::vector<std::size_t>;

  /// In place of a variable, for attributes of the file.
  static constexpr int global = -1;
  static constexpr std::size_t unlimited = 0;
  static constexpr double fill_value = 9.9692e36;

  /// Failures throw InputError in a file that is read, and RunError in one that is written.
  Netcdf(const std::filesystem::path& file, Mode mode);
  /// The same, but any thread may be the last to let go of it.
  static std::shared_ptr<Netcdf> open(const std::filesystem::path& file, Mode mode);
  ~Netcdf();
  Netcdf(const Netcdf&) = delete;
  Netcdf& operator=(const Netcdf&) = delete;

  [[nodiscard]] std::vector<std::string> variables() const;
  [[nodiscard]] std::optional<int> find(const std::string& variable) const;
  /// As find, but a missing variable is a failure.
  [[nodiscard]] int variable(const std::string& name) const;
  [[nodiscard]] std::vector<Dimension> dimensions(int variable) const;
  [[nodiscard]] bool is_float32(int variable) const;
  /// Empty if there is none.
  [[nodiscard]] std::string text(int variable, const char* attribute) const;
  [[nodiscard]] std::optional<double> number(int variable, const char* attribute) const;
  /// Unpacked, with NaN for missing values.
  void read(int variable, const Extents& start, const Extents& count,
            std::span<double> values) const;
  /// Keeps enough chunks in memory to read the variable by rows.
  void cache_rows(int variable) const;

  int add_dimension(const std::string& name, std::size_t length);
  /// With `chunk`, the variable is compressed and has a fill value.
  int add_variable(const std::string& name, Type type, const std::vector<int>& dimensions,
                   const Extents& chunk = {});
  void set(int variable, const std::string& attribute, const std::string& value);
  void set(int variable, const std::string& attribute, double value, Type type = Type::float64);
  void write(int variable, const Extents& start, const Extents& count,
             std::span<const double> values);
  /// Leaves a complete file on disk.
  void sync();

private:
  void check(int status) const;
  void require_whole(const std::filesystem::path& file) const;

  std::string name_;
  Mode mode_;
  int id_ = -1;
};

}  // namespace pentad
