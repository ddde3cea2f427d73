#include <nlohmann/json.hpp>

#include "pentad/flood/case/bg_param.hpp"
#include "pentad/flood/case/keys.hpp"
#include "pentad/io/text.hpp"
#include "pentad/run/schedule.hpp"
#include "support/files.hpp"

namespace pentad {
namespace {

using test::refuses;

const std::string minimal = "bathy = bed.nc\nendtime = 10\n";

Json resolve(const std::string& text, const std::vector<std::string>& overrides = {}) {
  Setting given =
      flood::read_bg_param(text, "case.txt", [](const std::string&) {}).value_or(Setting());
  for (const std::string& assignment : overrides)
    given.children.push_back(parse_override(assignment, "--set"));
  return validate(given, flood::schema()).to_json();
}

auto resolving(const std::string& line) {
  return [=] { resolve(minimal + line); };
}

TEST(Settings, AliasesCaseCommentsAndTomlAllGiveOneTree) {
  const Json expected = resolve(
      "bathy = bed.nc?z\nendtime = 10\nleft = sea.txt,2\nriver = q.txt,1,2,3,4\nposdown = "
      "1\noutvars = h,Umax\n");
  EXPECT_EQ(
      resolve("My flood\n\nDEM = \"bed.nc?z\" # terrain\nSTOP_TIME=1e1;\nLeftBndFile = 2, sea.txt\n"
              "rivers = q.txt , 1, +2, 3., 4,\nposdown = Yes\noutvars = H,\noutvars = Umax\n"),
      expected);
  const Setting toml = parse_toml(
      "bathy = 'bed.nc?z'\nendtime = 10\nleft = {file = 'sea.txt', type = 2}\nposdown = true\n"
      "outvars = ['h', 'Umax']\n[[river]]\nfile = 'q.txt'\nx1 = 1\nx2 = 2\ny1 = 3\ny2 = 4.0\n",
      "case.toml");
  EXPECT_EQ(validate(toml, flood::schema()).to_json(), expected);
}

TEST(Settings, LaterScalarsWinAndZeroMeansOff) {
  const Json settings =
      resolve(minimal + "resetmax = 1\nresetmax = 0\nleft = sea.txt,2\nleft = 0\ncf = 1e-4\n");
  EXPECT_EQ(settings["resetmax"], false);
  EXPECT_EQ(settings["left"], Json({{"type", 0}}));
}

TEST(Settings, OverridesReplaceListsAndReachIntoTables) {
  const Json settings =
      resolve(minimal + "outvars = h,u\nleft = sea.txt,2\nriver = q.txt,1,2,3,4\n",
              {"outvars=[\"zs\", \"v\"]", "left.type=3", "river.0.x2=9", "EndTime=5"});
  EXPECT_EQ(settings["outvars"], Json({"zs", "v"}));
  EXPECT_EQ(settings["left"], Json({{"file", "sea.txt"}, {"type", 3}}));
  EXPECT_EQ(settings["river"][0]["x2"], 9);
  EXPECT_EQ(settings["endtime"], 5);
}

TEST(Settings, MessagesNameTheFileLineKeyAndRemedy) {
  EXPECT_THAT(resolving("endtmie = 3"),
              refuses("case.txt:3: endtmie: unknown key; did you mean `endtime`?"));
  EXPECT_THAT(resolving("theta = 3"),
              refuses("case.txt:3: theta: expected a number, at least 1 and at most 2"));
  EXPECT_THAT(resolving("eps = 0,001"), refuses("decimal point"));
  EXPECT_THAT(resolving("eps = nan"), refuses("expected a number"));
  EXPECT_THAT(resolving("hotstep = 1.5"), refuses("whole number"));
  EXPECT_THAT(resolving("outvars = hmx"), refuses("did you mean `hmax`?"));
  EXPECT_THAT(resolving("outvars = UMAX"), refuses("could be `umax` or `Umax`"));
  EXPECT_THAT(resolving("river = q.txt,1,2,3"), refuses("expected file,x1,x2,y1,y2"));
  EXPECT_THAT(resolving("left = 1,2"), refuses("expected file,type"));
  EXPECT_THAT(resolving("frictionmodle -1"), refuses("expected `key = value`"));
  EXPECT_THAT(resolving("cf - 0.05"), refuses("expected `key = value`"));
  EXPECT_THAT(resolving("cf 0.03"), refuses("case.txt:3: expected `key = value`"));
  EXPECT_THAT([] { resolve("bathy = bed.nc"); }, refuses("`endtime` is missing"));
  EXPECT_THAT([] { parse_toml("a = 1\nb = ", "case.toml"); }, refuses("case.toml:2"));
}

TEST(Settings, UnbuiltKeysAreErrorsUnlessTheyChangeNothing) {
  for (const char* line :
       {"rainfile = rain.txt", "maxlevel = 2", "engine = 5", "spherical = 1", "outvars = hgw"}) {
    EXPECT_THAT(resolving(line), refuses("not built yet")) << line;
  }
  EXPECT_EQ(resolve(minimal + "engine = 1\nsmallnc = 0\nmaxlevel = 0\n"), resolve(minimal));
}

TEST(Text, SplitsAndParsesNumbersAsTheyAreTyped) {
  EXPECT_THAT(split(" a, b ,,c", ","), testing::ElementsAre("a", "b", "", "c"));
  for (const char* text : {"-1.5", "-15E-1", "-1.5d0", "\u22121.5", "-.15e+1"})
    EXPECT_EQ(parse_number(text), -1.5) << text;
  for (const char* text : {"", "1.5m", "1,5", "inf", "1e999", "+-1", "0x10"})
    EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Schedule, EndsOnceWhetherOrNotTheIntervalDividesTheRun) {
  EXPECT_EQ(Schedule(0, 0.3, {"", 0.1}).count_after(0), 3);
  EXPECT_EQ(Schedule(0, 0.9, {"", 0.3}).count_after(0), 3);
  EXPECT_EQ(Schedule(5, 17, {"", 5.}).count_after(5), 3);
  EXPECT_EQ(Schedule(5, 17, {"", 5.}).next_after(11), 15);
  EXPECT_EQ(Schedule(5, 17, {"", 0.}).next_after(5), 17);
}

}  // namespace
}  // namespace pentad
