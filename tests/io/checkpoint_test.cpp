#include "pentad/io/checkpoint.hpp"

#include <numeric>

#include "pentad/io/io_thread.hpp"
#include "support/files.hpp"

namespace pentad {
namespace {

using test::refuses;

const Box whole{{}, {5, 4, 3, 1}};

void write_sample(const std::filesystem::path& file) {
  std::vector<double> values(whole.size());
  std::iota(values.begin(), values.end(), 0);
  CheckpointWriter writer(file);
  writer.field("ramp", whole, Precision::float32)(whole, values);
  writer.put("clock", {0.1, HUGE_VAL});
  writer.commit({{"answer", 42}});
}

std::string bytes_of(const std::filesystem::path& file) {
  std::string bytes(std::filesystem::file_size(file), '\0');
  File(file, File::Mode::read).read(0, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

TEST(Checkpoint, GivesBackAnyBox) {
  const test::Scratch scratch;
  write_sample(scratch / "c");
  const CheckpointReader reader(scratch / "c");
  reader.verify();
  std::vector<double> values(8);
  reader.field("ramp", whole)({{3, 1, 1, 0}, {5, 3, 3, 1}}, values);
  EXPECT_THAT(values, testing::ElementsAre(28, 29, 33, 34, 48, 49, 53, 54));
  EXPECT_THAT(reader.get("clock", 2), testing::ElementsAre(0.1, HUGE_VAL));
  EXPECT_EQ(reader.run()["answer"], 42);
  EXPECT_THAT([&] { return reader.get("clock", 3); }, refuses("shape"));
}

TEST(Checkpoint, NoticesAnyChangedByteAndAnyLostTail) {
  const test::Scratch scratch;
  write_sample(scratch / "c");
  const std::string good = bytes_of(scratch / "c");
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string bad = good;
    bad[i] ^= 4;
    EXPECT_THROW(CheckpointReader(scratch.write("bad", bad)).verify(), InputError) << i;
    EXPECT_THROW(CheckpointReader(scratch.write("bad", good.substr(0, i))).verify(), InputError)
        << i;
  }
}

TEST(Checkpoint, AnUnfinishedOneLeavesTheOldOneWhole) {
  const test::Scratch scratch;
  write_sample(scratch / "c");
  const std::string before = bytes_of(scratch / "c");
  CheckpointWriter(scratch / "c").put("clock", {7});
  EXPECT_EQ(bytes_of(scratch / "c"), before);
  EXPECT_FALSE(std::filesystem::exists(draft_of(scratch / "c")));
}

TEST(IoThread, ReportsAQueuedFailureOnceAndGoesOn) {
  io_thread::post(1, [] { throw RunError("disk full"); });
  EXPECT_THROW(io_thread::flush(), RunError);
  int done = 0;
  io_thread::post(1, [&] { ++done; });
  io_thread::flush();
  EXPECT_EQ(done, 1);
}

}  // namespace
}  // namespace pentad
