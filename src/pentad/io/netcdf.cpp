#include "pentad/io/netcdf.hpp"

#include <fmt/format.h>
#include <netcdf.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <limits>

#include "pentad/core/error.hpp"
#include "pentad/io/io_thread.hpp"

namespace pentad {
namespace {

constexpr std::array<nc_type, 3> type_codes{NC_INT, NC_FLOAT, NC_DOUBLE};
using Name = std::array<char, NC_MAX_NAME + 1>;

}  // namespace

Netcdf::Netcdf(const std::filesystem::path& file, Mode mode) : name_(file.string()), mode_(mode) {
  // An absolute path cannot be taken for a URL.
  const std::string path = std::filesystem::absolute(file).lexically_normal();
  check(mode == Mode::create
            ? nc_create(path.c_str(), NC_NETCDF4, &id_)
            : nc_open(path.c_str(), mode == Mode::read ? NC_NOWRITE : NC_WRITE, &id_));
  try {
    if (mode == Mode::read) require_whole(file);
  } catch (...) {
    nc_close(id_);
    throw;
  }
}

std::shared_ptr<Netcdf> Netcdf::open(const std::filesystem::path& file, Mode mode) {
  return {new Netcdf(file, mode),
          [](const Netcdf* closing) { io_thread::call([=] { delete closing; }); }};
}

Netcdf::~Netcdf() { nc_close(id_); }

void Netcdf::check(int status) const {
  if (status == NC_NOERR) return;
  if (mode_ == Mode::read)
    throw InputError(fmt::format("cannot read {}: {}", name_, nc_strerror(status)));
  const bool no_room = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
  const bool locked = errno == EWOULDBLOCK;
  throw RunError(fmt::format("cannot write {}: {}", name_,
                             no_room  ? std::strerror(errno)
                             : locked ? "another program has it open"
                                      : nc_strerror(status)));
}

// The library reads zeros past the end of a classic file that has been cut short.
void Netcdf::require_whole(const std::filesystem::path& file) const {
  int format = 0;
  check(nc_inq_format(id_, &format));
  if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC) return;
  double needed = 0;
  for (const std::string& name : variables()) {
    nc_type type = NC_NAT;
    std::size_t size = 0;
    check(nc_inq_vartype(id_, variable(name), &type));
    check(nc_inq_type(id_, type, nullptr, &size));
    auto bytes = double(size);
    for (const Dimension& dimension : dimensions(variable(name))) bytes *= double(dimension.length);
    needed += bytes;
  }
  if (double(std::filesystem::file_size(file)) < needed) {
    throw InputError(fmt::format("cannot read {}: the file is cut short", name_));
  }
}

std::vector<std::string> Netcdf::variables() const {
  int count = 0;
  check(nc_inq_nvars(id_, &count));
  std::vector<std::string> names;
  for (int i = 0; i < count; ++i) {
    Name name{};
    check(nc_inq_varname(id_, i, name.data()));
    names.emplace_back(name.data());
  }
  return names;
}

std::optional<int> Netcdf::find(const std::string& variable) const {
  int id = 0;
  if (nc_inq_varid(id_, variable.c_str(), &id) != NC_NOERR) return std::nullopt;
  return id;
}

int Netcdf::variable(const std::string& name) const {
  if (const auto id = find(name)) return *id;
  throw InputError(fmt::format("{} has no variable `{}`", name_, name));
}

std::vector<Netcdf::Dimension> Netcdf::dimensions(int variable) const {
  int count = 0;
  check(nc_inq_varndims(id_, variable, &count));
  std::vector<int> ids(count);
  check(nc_inq_vardimid(id_, variable, ids.data()));
  std::vector<Dimension> dimensions;
  for (const int id : ids) {
    Name name{};
    std::size_t length = 0;
    check(nc_inq_dim(id_, id, name.data(), &length));
    dimensions.push_back({name.data(), length});
  }
  return dimensions;
}

bool Netcdf::is_float32(int variable) const {
  nc_type type = NC_NAT;
  check(nc_inq_vartype(id_, variable, &type));
  return type == NC_FLOAT;
}

std::string Netcdf::text(int variable, const char* attribute) const {
  nc_type type = NC_NAT;
  std::size_t length = 0;
  nc_inq_att(id_, variable, attribute, &type, &length);
  std::string value;
  if (type == NC_CHAR) {
    value.resize(length);
    check(nc_get_att_text(id_, variable, attribute, value.data()));
    value.resize(std::strlen(value.c_str()));
  } else if (type == NC_STRING && length == 1) {
    char* held = nullptr;
    check(nc_get_att_string(id_, variable, attribute, &held));
    if (held != nullptr) value = held;
    nc_free_string(1, &held);
  }
  return value;
}

std::optional<double> Netcdf::number(int variable, const char* attribute) const {
  std::size_t length = 0;
  if (nc_inq_attlen(id_, variable, attribute, &length) != NC_NOERR || length == 0)
    return std::nullopt;
  std::vector<double> values(length);
  if (nc_get_att_double(id_, variable, attribute, values.data()) != NC_NOERR) return std::nullopt;
  return values[0];
}

void Netcdf::read(int variable, const Extents& start, const Extents& count,
                  std::span<double> values) const {
  check(nc_get_vara_double(id_, variable, start.data(), count.data(), values.data()));
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const double fill = number(variable, "_FillValue").value_or(none);
  double missing = number(variable, "missing_value").value_or(none);
  if (is_float32(variable)) missing = float(missing);
  const double scale = number(variable, "scale_factor").value_or(1);
  const double offset = number(variable, "add_offset").value_or(0);
  for (double& value : values) {
    // The last test catches the library's own fill value, which needs no attribute.
    value = value == fill || value == missing || value > 9e36 ? none : value * scale + offset;
  }
}

void Netcdf::cache_rows(int variable) const {
  nc_set_var_chunk_cache(id_, variable, std::size_t(512) << 20, 10007, 1);
}

int Netcdf::add_dimension(const std::string& name, std::size_t length) {
  int id = 0;
  check(nc_def_dim(id_, name.c_str(), length, &id));
  return id;
}

int Netcdf::add_variable(const std::string& name, Type type, const std::vector<int>& dimensions,
                         const Extents& chunk) {
  int id = 0;
  check(nc_def_var(id_, name.c_str(), type_codes[int(type)], int(dimensions.size()),
                   dimensions.data(), &id));
  if (chunk.empty()) return id;
  check(nc_def_var_chunking(id_, id, NC_CHUNKED, chunk.data()));
  // With bytes shuffled, the fastest level loses only a few percent to the slow ones.
  check(nc_def_var_deflate(id_, id, NC_SHUFFLE, 1, 1));
  set(id, "_FillValue", fill_value, type);
  return id;
}

void Netcdf::set(int variable, const std::string& attribute, const std::string& value) {
  check(nc_put_att_text(id_, variable, attribute.c_str(), value.size(), value.data()));
}

void Netcdf::set(int variable, const std::string& attribute, double value, Type type) {
  check(nc_put_att_double(id_, variable, attribute.c_str(), type_codes[int(type)], 1, &value));
}

void Netcdf::write(int variable, const Extents& start, const Extents& count,
                   std::span<const double> values) {
  check(nc_put_vara_double(id_, variable, start.data(), count.data(), values.data()));
}

void Netcdf::sync() { check(nc_sync(id_)); }

}  // namespace pentad
