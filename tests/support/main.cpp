#include <gtest/gtest.h>

#include <cstdlib>

#include "pentad/core/ranks.hpp"

int main(int argc, char** argv) {
  // Property tests draw the same cases on every run, unless RC_PARAMS says otherwise.
  setenv("RC_PARAMS", "seed=1 max_success=30", 0);
  testing::InitGoogleTest(&argc, argv);
  pentad::Ranks::world();
  const int status = RUN_ALL_TESTS();
  pentad::Ranks::finish();
  return status;
}
