#include "pentad/io/series_file.hpp"

#include "support/files.hpp"

namespace pentad {
namespace {

using test::refuses;

std::vector<double> numbers_in(const std::string& text) {
  const test::Scratch scratch;
  std::vector<double> numbers;
  for (const Knot& knot : read_series(scratch.write("q.txt", text)).series)
    numbers.insert(numbers.end(), {knot.time, knot.value});
  return numbers;
}

auto reading(const std::string& text) {
  return [=] { numbers_in(text); };
}

TEST(SeriesFile, ReadsTheWaysThatPeopleSaveIt) {
  for (const char* text : {
           "0 1.5\n1200 -2\n",
           "\uFEFF0\t1.5\r\n1200\t-2",
           "0,1.5\r1200,-2\r",
           "  0 ,  1.5\n\n,\n1.2e3, -2,\n",
           "River gauge 7\n\nTime (s),Q\n0,1.5\n1200,-2\n",
           "100-year flood\n2019 event, upper reach\nGauge 7\n0 1.5\n1200 -2\n",
           "# comment\n0 1.5 # first\n1200 -2\n",
           "t;Q\n0;1,5\n1200;-2\n;\n",
           "0\t1,5\n1200\t-2,000\n",
           "\"t\",\"Q\"\n\"0\",\"1.5\"\n\"1200\",\"-2\"\n",
           "0,\"1,5\"\n1200,-2\n",
       }) {
    EXPECT_THAT(numbers_in(text), testing::ElementsAre(0, 1.5, 1200, -2)) << text;
  }
}

TEST(SeriesFile, NamesTheLineOfWhatItCannotTrust) {
  EXPECT_THAT(reading("0 1\n10 2\n5 3\n"), refuses("q.txt:3: time runs backwards"));
  EXPECT_THAT(reading("0;1\n1,200;2\n"),
              refuses("q.txt:2: the comma in `1,200` could mark decimals or thousands"));
  EXPECT_THAT(reading("0,1\n1,200,2\n"), refuses("q.txt:2: this row has 3 columns"));
  EXPECT_THAT(reading("0,1,7\n5,,7\n"), refuses("q.txt:2: expected a number, not an empty field"));
  EXPECT_THAT(reading("0\t1\t7\n5\t\t7\n"), refuses("q.txt:2:"));
  EXPECT_THAT(reading("0 1\n5 NaN\n"), refuses("q.txt:2: expected a number"));
  EXPECT_THAT(reading("O.0 1\n5 1\n"), refuses("q.txt:1: expected a time"));
  EXPECT_THAT(reading("0 1\ntotal 1\n"), refuses("q.txt:2: expected a time"));
  EXPECT_THAT(reading("2020-01-01T00:00 1\n"), refuses("dates are not built yet"));
  EXPECT_THAT(reading("time value\n"), refuses("no rows"));
  EXPECT_THAT(reading(std::string("\xFF\xFE"
                                  "0\0",
                                  4)),
              refuses("save it as UTF-8"));
}

}  // namespace
}  // namespace pentad
