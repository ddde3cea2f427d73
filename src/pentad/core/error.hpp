#pragma once

#include <stdexcept>

namespace pentad {

/// The user can mend this by changing the input. Exit status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The input was accepted but the run could not go on. Exit status 1.
struct RunError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace pentad
