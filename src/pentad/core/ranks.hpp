// The processes of one run. No other header knows of MPI.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "pentad/core/exact_sum.hpp"

namespace pentad {

inline constexpr bool mpi_built = PENTAD_WITH_MPI;

struct Message {
  int peer = 0;
  int tag = 0;
  std::span<std::byte> bytes;
};

/// Either this process alone (the default) or all that the launcher started. Every rank must make
/// the same calls in the same order, except for `start`, which involves only the named peers.
class Ranks {
public:
  enum class Combine : std::uint8_t { sum, max };

  /// Starts MPI, if this process was started by a launcher such as mpirun or srun.
  static Ranks world();
  /// Ends MPI, if world() started it.
  static void finish();

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] bool is_root() const { return rank_ == 0; }
  /// Among the ranks on this machine.
  [[nodiscard]] int local_size() const { return local_size_; }
  [[nodiscard]] int local_rank() const { return local_rank_; }

  void combine(Combine how, std::span<double> values) const;
  [[nodiscard]] double max(double value) const;
  [[nodiscard]] double sum(double value) const;
  [[nodiscard]] ExactSum sum(ExactSum value) const;
  /// The root's value.
  [[nodiscard]] double from_root(double value) const { return sum(is_root() ? value : 0); }
  void barrier() const { static_cast<void>(sum(0.)); }

  /// Starts the transfers, and returns a function that waits for them.
  [[nodiscard]] std::function<void()> start(const std::vector<Message>& sends,
                                            const std::vector<Message>& receives) const;

  /// For a rank that has failed: true if all the others also call this within a few seconds.
  [[nodiscard]] bool all_failed() const;
  /// Ends every rank.
  [[noreturn]] static void abort(int status);

private:
  int size_ = 1;
  int rank_ = 0;
  int local_size_ = 1;
  int local_rank_ = 0;
};

inline double Ranks::max(double value) const {
  combine(Combine::max, {&value, 1});
  return value;
}

inline double Ranks::sum(double value) const {
  combine(Combine::sum, {&value, 1});
  return value;
}

inline ExactSum Ranks::sum(ExactSum value) const {
  auto digits = value.digits();
  combine(Combine::sum, digits);
  return ExactSum::from_digits(digits);
}

}  // namespace pentad
