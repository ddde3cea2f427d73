#include "pentad/io/checkpoint.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <bit>

namespace pentad {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Header {
  std::array<char, 8> magic{'P', 'E', 'N', 'T', 'A', 'D', 'C', 'P'};
  std::uint64_t version = checkpoint_version;
  std::uint64_t index_offset = 0;
  std::uint64_t index_bytes = 0;
  std::uint64_t index_crc32 = 0;
};

std::uint64_t checksum(const File& file, std::uint64_t offset, std::uint64_t bytes) {
  std::vector<std::byte> piece(std::min<std::uint64_t>(bytes, 1 << 20));
  uLong crc = 0;
  for (std::uint64_t done = 0; done < bytes; done += piece.size()) {
    piece.resize(std::min<std::uint64_t>(piece.size(), bytes - done));
    file.read(offset + done, piece);
    crc = crc32_z(crc, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
  }
  return crc;
}

Json shape_of(const Box& box) {
  return {box.extent(0), box.extent(1), box.extent(2), box.extent(3)};
}

/// Calls visit(place in whole, place in part, count) for each stretch that is unbroken in both.
template <class Visit> void for_each_stretch(const Box& whole, const Box& part, Visit visit) {
  if (!whole.contains(part)) throw std::out_of_range("a box lies outside its checkpoint array");
  Box starts = part;
  std::int64_t count = 1;
  for (int axis = 0; axis < max_axes; ++axis) {
    count *= part.extent(axis);
    starts.end[axis] = starts.begin[axis] + 1;
    if (part.extent(axis) != whole.extent(axis)) break;
  }
  starts.for_each_row([&](const Index& at) { visit(whole.offset(at), part.offset(at), count); });
}

template <class T> FieldSink sink_of(File& file, std::uint64_t offset, const Box& whole) {
  return [=, &file](const Box& part, std::span<const double> values) {
    const std::vector<T> stored(values.begin(), values.end());
    for_each_stretch(whole, part, [&](std::int64_t to, std::int64_t from, std::int64_t count) {
      file.write(offset + to * sizeof(T), std::as_bytes(std::span(stored).subspan(from, count)));
    });
  };
}

template <class T> FieldSource source_of(const File& file, std::uint64_t offset, const Box& whole) {
  return [=, &file](const Box& part, std::span<double> values) {
    std::vector<T> stored(values.size());
    for_each_stretch(whole, part, [&](std::int64_t from, std::int64_t to, std::int64_t count) {
      file.read(offset + from * sizeof(T),
                std::as_writable_bytes(std::span(stored).subspan(to, count)));
    });
    std::ranges::copy(stored, values.begin());
  };
}

}  // namespace

CheckpointWriter::CheckpointWriter(const std::filesystem::path& file)
    : target_(file), draft_(draft_of(file), File::Mode::create), end_(sizeof(Header)) {}

CheckpointWriter::~CheckpointWriter() {
  std::error_code gone_if_committed;
  std::filesystem::remove(draft_of(target_), gone_if_committed);
}

FieldSink CheckpointWriter::field(const std::string& name, const Box& whole, Precision precision) {
  const std::uint64_t bytes = whole.size() * size_of(precision);
  const std::uint64_t offset = std::exchange(end_, end_ + bytes);
  arrays_[name] = {{"shape", shape_of(whole)},
                   {"precision", name_of(precision)},
                   {"offset", offset},
                   {"bytes", bytes}};
  return precision == Precision::float32 ? sink_of<float>(draft_, offset, whole)
                                         : sink_of<double>(draft_, offset, whole);
}

void CheckpointWriter::commit(const Json& run) {
  for (Json& array : arrays_) array["crc32"] = checksum(draft_, array["offset"], array["bytes"]);
  const std::string index =
      Json{{"run", run}, {"arrays", arrays_}}.dump(-1, ' ', false, Json::error_handler_t::replace);
  draft_.write(end_, std::as_bytes(std::span(index)));
  const Header header{.index_offset = end_,
                      .index_bytes = index.size(),
                      .index_crc32 = checksum(draft_, end_, index.size())};
  draft_.write(0, std::as_bytes(std::span(&header, 1)));
  draft_.replace(target_);
}

CheckpointReader::CheckpointReader(const std::filesystem::path& file)
    : name_(file.string()), file_(file, File::Mode::read) {
  const std::uint64_t size = file_.size();
  Header header;
  if (size < sizeof(header)) fail("is damaged: it is cut short");
  file_.read(0, std::as_writable_bytes(std::span(&header, 1)));
  if (header.magic != Header().magic) fail("is damaged, or not a Pentad checkpoint");
  if (header.version != checkpoint_version) {
    fail(fmt::format("has format version {}, but this Pentad reads version {}", header.version,
                     checkpoint_version));
  }
  if (header.index_offset > size || header.index_bytes != size - header.index_offset) {
    fail("is damaged: its length is not the one that it records");
  }
  if (checksum(file_, header.index_offset, header.index_bytes) != header.index_crc32) {
    fail("is damaged: its index does not match its checksum");
  }
  std::string index(header.index_bytes, '\0');
  file_.read(header.index_offset, std::as_writable_bytes(std::span(index)));
  index_ = Json::parse(index);
}

void CheckpointReader::verify() const {
  for (const auto& [name, array] : index_.at("arrays").items()) {
    if (checksum(file_, array.at("offset"), array.at("bytes")) != array.at("crc32")) {
      fail(fmt::format("is damaged: the array `{}` does not match its checksum", name));
    }
  }
}

FieldSource CheckpointReader::field(const std::string& name, const Box& whole) const {
  const Json& arrays = index_.at("arrays");
  if (!arrays.contains(name))
    fail(fmt::format("has no array `{}`, so it is from another case", name));
  const Json& array = arrays.at(name);
  if (array.at("shape") != shape_of(whole)) {
    fail(fmt::format("holds `{}` with the shape {}, but this case needs {}", name,
                     array.at("shape").dump(), shape_of(whole).dump()));
  }
  const std::uint64_t offset = array.at("offset");
  return array.at("precision").get<std::string>() == name_of(Precision::float32)
             ? source_of<float>(file_, offset, whole)
             : source_of<double>(file_, offset, whole);
}

void CheckpointReader::fail(std::string_view problem) const {
  throw InputError(fmt::format("the checkpoint {} {}", name_, problem));
}

}  // namespace pentad
