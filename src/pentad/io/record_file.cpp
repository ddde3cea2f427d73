#include "pentad/io/record_file.hpp"

#include <fmt/format.h>
#include <hdf5.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <future>
#include <map>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>

#include "pentad/io/io_thread.hpp"
#include "pentad/io/netcdf.hpp"

namespace pentad {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// As HDF5's shuffle filter: the first bytes of all values, then all second bytes, and so on.
template <class T, class Word> Bytes shuffled(const std::vector<double>& values) {
  Bytes bytes(values.size() * sizeof(T));
  std::vector<Word> words(values.size());
  std::ranges::transform(values, words.begin(), [](double value) {
    return std::bit_cast<Word>(T(std::isnan(value) ? Netcdf::fill_value : value));
  });
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    std::ranges::transform(words, &bytes[i * values.size()],
                           [=](Word word) { return std::uint8_t(word >> (8 * i)); });
  }
  return bytes;
}

Bytes compressed(const std::vector<double>& values, std::size_t value_bytes) {
  const Bytes plain = value_bytes == 4 ? shuffled<float, std::uint32_t>(values)
                                       : shuffled<double, std::uint64_t>(values);
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), plain.size()));
  packed.resize(libdeflate_zlib_compress(compressor.get(), plain.data(), plain.size(),
                                         packed.data(), packed.size()));
  return packed;
}

/// No more of these run at once than the machine has cores.
Bytes compress_in_turn(const std::vector<double>& values, std::size_t value_bytes) {
  static std::vector<std::mutex> turns(std::max(std::thread::hardware_concurrency(), 1U));
  static std::atomic<std::size_t> next = 0;
  const std::lock_guard turn(turns[next++ % turns.size()]);
  return compressed(values, value_bytes);
}

}  // namespace

/// The open file. Only the I/O thread calls its functions.
class RecordFile::Handle {
public:
  struct Variable {
    hid_t id;
    std::vector<hsize_t> extent;
    std::vector<hsize_t> chunk;
    std::size_t value_bytes;
  };

  explicit Handle(const std::filesystem::path& file) : name_(file.string()) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    file_ = check(H5Fopen(file.c_str(), H5F_ACC_RDWR, H5P_DEFAULT));
  }
  ~Handle() {
    for (const auto& [name, variable] : variables_) H5Dclose(variable.id);
    H5Fclose(file_);
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  void open(const std::string& name) {
    const hid_t id = check(H5Dopen2(file_, name.c_str(), H5P_DEFAULT));
    const hid_t layout = H5Dget_create_plist(id);
    const hid_t type = H5Dget_type(id);
    Variable& opened = variables_[name] = {id, extent_of(id), extent_of(id), H5Tget_size(type)};
    H5Pget_chunk(layout, int(opened.chunk.size()), opened.chunk.data());
    H5Tclose(type);
    H5Pclose(layout);
  }

  /// Any thread may call this, once all are open.
  [[nodiscard]] const Variable& variable(const std::string& name) const {
    return variables_.at(name);
  }

  void write_chunk(const Variable& variable, std::size_t record, hsize_t layer,
                   const Bytes& bytes) const {
    reach(variable, record);
    std::vector<hsize_t> corner(variable.extent.size());
    corner[0] = record;
    corner[1] = layer;
    check(H5Dwrite_chunk(variable.id, H5P_DEFAULT, 0, corner.data(), bytes.size(), bytes.data()));
  }

  void write_value(const Variable& variable, hsize_t record, double value) const {
    reach(variable, record);
    const hid_t one = H5Screate(H5S_SCALAR);
    const hid_t place = H5Dget_space(variable.id);
    H5Sselect_elements(place, H5S_SELECT_SET, 1, &record);
    const herr_t status = H5Dwrite(variable.id, H5T_NATIVE_DOUBLE, one, place, H5P_DEFAULT, &value);
    H5Sclose(place);
    H5Sclose(one);
    check(status);
    check(H5Fflush(file_, H5F_SCOPE_LOCAL));
  }

private:
  hid_t check(hid_t result) const {
    if (result >= 0) return result;
    throw RunError(fmt::format("cannot write {}: {}", name_,
                               errno != 0 ? std::strerror(errno) : "HDF5 failed"));
  }

  static std::vector<hsize_t> extent_of(hid_t variable) {
    const hid_t space = H5Dget_space(variable);
    std::vector<hsize_t> extent(std::max(H5Sget_simple_extent_ndims(space), 0));
    H5Sget_simple_extent_dims(space, extent.data(), nullptr);
    H5Sclose(space);
    return extent;
  }

  void reach(const Variable& variable, hsize_t record) const {
    std::vector<hsize_t> extent = extent_of(variable.id);
    if (std::exchange(extent[0], record + 1) <= record)
      check(H5Dset_extent(variable.id, extent.data()));
  }

  std::string name_;
  std::map<std::string, Variable> variables_;
  hid_t file_ = H5I_INVALID_HID;
};

RecordFile::RecordFile(const std::filesystem::path& file,
                       const std::vector<std::string>& variables) {
  io_thread::call([&] {
    handle_ = {new Handle(file),
               [](const Handle* closing) { io_thread::call([=] { delete closing; }); }};
    for (const std::string& name : variables) handle_->open(name);
  });
}

FieldSink RecordFile::field(const std::string& name, std::size_t record) const {
  const Handle::Variable& variable = handle_->variable(name);
  const auto product = [](const std::vector<hsize_t>& extent) {
    return std::accumulate(extent.begin() + 1, extent.end(), hsize_t(1), std::multiplies());
  };
  return [handle = handle_, &variable, record, size = product(variable.chunk),
          left = product(variable.extent), layer = hsize_t(0),
          chunk = std::vector<double>()](const Box&, std::span<const double> values) mutable {
    while (!values.empty()) {
      const std::size_t count = std::min<std::size_t>(values.size(), size - chunk.size());
      chunk.insert(chunk.end(), values.begin(), values.begin() + std::ptrdiff_t(count));
      values = values.subspan(count);
      left -= count;
      if (chunk.size() < size && left > 0) continue;
      chunk.resize(size);  // HDF5 stores the last chunk whole too
      const std::shared_future<Bytes> packed = std::async(
          std::launch::async, compress_in_turn, std::exchange(chunk, {}), variable.value_bytes);
      io_thread::post(size * sizeof(double), [handle, packed, &variable, record, layer] {
        handle->write_chunk(variable, record, layer, packed.get());
      });
      layer += variable.chunk[1];
    }
  };
}

void RecordFile::finish_record(const std::string& variable, std::size_t record,
                               double value) const {
  io_thread::post(
      0, [=, handle = handle_] { handle->write_value(handle->variable(variable), record, value); });
}

}  // namespace pentad
