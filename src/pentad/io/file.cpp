#include "pentad/io/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "pentad/core/error.hpp"

namespace pentad {
namespace {

constexpr std::array open_flags{O_RDONLY, O_RDWR | O_CREAT | O_TRUNC, O_WRONLY};

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), open_flags[int(mode)] | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("open");
}

File::~File() { ::close(descriptor_); }

std::uint64_t File::size() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) fail("measure");
  return status.st_size;
}

void File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    errno = ENODATA;
    const ssize_t done = ::pread(descriptor_, bytes.data(), bytes.size(), off_t(offset));
    if (done <= 0) fail("read");
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t done = ::pwrite(descriptor_, bytes.data(), bytes.size(), off_t(offset));
    if (done < 0) fail("write");
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void File::sync() {
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::replace(const std::filesystem::path& target) {
  sync();
  if (::rename(path_.c_str(), target.c_str()) != 0) fail("rename");
  path_ = target;
  File(std::filesystem::absolute(target).parent_path(), Mode::read).sync();
}

// Some cluster file systems have no locks, which is no reason to refuse a run.
bool File::try_lock() {
  return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::fail(std::string_view doing) const {
  throw RunError(fmt::format("cannot {} {}: {}", doing, path_.string(), std::strerror(errno)));
}

std::filesystem::path draft_of(const std::filesystem::path& file) { return file.string() + ".new"; }

}  // namespace pentad
