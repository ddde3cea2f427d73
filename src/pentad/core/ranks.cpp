#include "pentad/core/ranks.hpp"

#include <cstdlib>

#include "pentad/core/error.hpp"

#if PENTAD_WITH_MPI
#include <mpi.h>

#include <chrono>
#include <thread>
#endif

namespace pentad {
namespace {

/// The number of processes that a launcher says it started, or zero without a launcher.
long launched_processes() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* value = std::getenv(name)) return std::strtol(value, nullptr, 10);
  }
  return 0;
}

}  // namespace

#if PENTAD_WITH_MPI

namespace {

// A communicator of its own, so that failing ranks cannot be matched with working ones.
MPI_Comm failures = MPI_COMM_NULL;

}  // namespace

Ranks Ranks::world() {
  static const Ranks all = [] {
    Ranks ranks;
    if (launched_processes() <= 1) return ranks;
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_dup(MPI_COMM_WORLD, &failures);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks.size_);
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks.local_size_);
    MPI_Comm_rank(machine, &ranks.local_rank_);
    MPI_Comm_free(&machine);
    return ranks;
  }();
  return all;
}

void Ranks::finish() {
  if (failures != MPI_COMM_NULL) MPI_Finalize();
}

void Ranks::combine(Combine how, std::span<double> values) const {
  if (size_ == 1) return;
  MPI_Allreduce(MPI_IN_PLACE, values.data(), int(values.size()), MPI_DOUBLE,
                how == Combine::sum ? MPI_SUM : MPI_MAX, MPI_COMM_WORLD);
}

std::function<void()> Ranks::start(const std::vector<Message>& sends,
                                   const std::vector<Message>& receives) const {
  if (size_ == 1) return [] {};
  std::vector<MPI_Request> requests;
  requests.reserve(sends.size() + receives.size());
  for (const Message& message : receives) {
    MPI_Irecv(message.bytes.data(), int(message.bytes.size()), MPI_BYTE, message.peer, message.tag,
              MPI_COMM_WORLD, &requests.emplace_back());
  }
  for (const Message& message : sends) {
    MPI_Isend(message.bytes.data(), int(message.bytes.size()), MPI_BYTE, message.peer, message.tag,
              MPI_COMM_WORLD, &requests.emplace_back());
  }
  return [requests]() mutable {
    MPI_Waitall(int(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  };
}

bool Ranks::all_failed() const {
  if (size_ == 1) return true;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(failures, &request);
  int arrived = 0;
  for (int tries = 0; tries < 300 && arrived == 0; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    MPI_Test(&request, &arrived, MPI_STATUS_IGNORE);
  }
  return arrived != 0;
}

void Ranks::abort(int status) {
  MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

#else

Ranks Ranks::world() {
  if (launched_processes() > 1) {
    throw InputError("this build of Pentad has no MPI, so it cannot run on several ranks");
  }
  return {};
}
void Ranks::finish() {}
void Ranks::combine(Combine, std::span<double>) const {}
std::function<void()> Ranks::start(const std::vector<Message>&, const std::vector<Message>&) const {
  return [] {};
}
bool Ranks::all_failed() const { return true; }
void Ranks::abort(int status) { std::_Exit(status); }

#endif

}  // namespace pentad
