#include "pentad/io/io_thread.hpp"

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace pentad::io_thread {
namespace {

constexpr std::size_t most_queued_bytes = std::size_t(256) << 20;

class Worker {
public:
  struct Job {
    std::size_t bytes;
    bool runs_after_failure;
    std::function<void()> work;
  };

  Worker() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

  [[nodiscard]] bool is_this_thread() const {
    return std::this_thread::get_id() == thread_.get_id();
  }

  void push(Job job) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return queued_bytes_ < most_queued_bytes; });
    queued_bytes_ += job.bytes;
    jobs_.push_back(std::move(job));
    changed_.notify_all();
  }

  void report_failure() {
    std::unique_lock lock(mutex_);
    if (!failure_) return;
    changed_.wait(lock, [&] { return jobs_.empty(); });
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }

private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !jobs_.empty(); })) {
      Job job = std::move(jobs_.front());
      std::exception_ptr failure = failure_;
      lock.unlock();
      try {
        if (!failure || job.runs_after_failure) job.work();
      } catch (...) {
        failure = std::current_exception();
      }
      job.work = nullptr;
      lock.lock();
      failure_ = failure;
      queued_bytes_ -= job.bytes;
      jobs_.pop_front();
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> jobs_;
  std::size_t queued_bytes_ = 0;
  std::exception_ptr failure_;
  std::jthread thread_;
};

Worker& worker() {
  static Worker only;
  return only;
}

}  // namespace

void call(const std::function<void()>& job) {
  if (worker().is_this_thread()) {
    job();
    return;
  }
  const auto task = std::make_shared<std::packaged_task<void()>>(std::cref(job));
  std::future<void> done = task->get_future();
  worker().push({0, true, [task] { (*task)(); }});
  done.get();
}

void post(std::size_t bytes, std::function<void()> job) {
  worker().report_failure();
  worker().push({bytes, false, std::move(job)});
}

void flush() {
  call([] {});
  worker().report_failure();
}

}  // namespace pentad::io_thread
