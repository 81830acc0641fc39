#include <utility>

#include <bezzel/python/job.hpp>

namespace bezzel::python {
namespace {

/// Solutions cross in batches, which hold about this many values.
constexpr std::size_t values_per_batch = 1 << 16;

bool is_full(const std::vector<PySolution>& batch) {
    return !batch.empty() && batch.size() * batch[0].solution.values().size() >= values_per_batch;
}

/// Lets other Python threads run for a while.
class Unlocked {
public:
    Unlocked() = default;
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() {
        try {
            PyEval_RestoreThread(state_);
        } catch (...) {
            // At exit, Python ends a daemon thread by unwinding it, which would abort the process.
            while (true) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }

private:
    PyThreadState* state_ = PyEval_SaveThread();
};

}  // namespace

Job::Job(Work work) : work_(std::move(work)) {
    thread_ = std::thread([this] {
        try {
            finish_ = work_(*this, stop_.get_token());
        } catch (const std::exception&) {
            failure_ = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        done_ = true;
        changed_.notify_all();
    });
}

Job::~Job() {
    stop();
    thread_.join();
}

void Job::deliver(PySolution solution) {
    std::unique_lock lock(mutex_);
    waiting_.push_back(std::move(solution));
    if (!is_full(waiting_)) return;
    changed_.notify_all();
    changed_.wait(lock, stop_.get_token(), [&] { return waiting_.empty(); });
}

std::optional<std::vector<PySolution>> Job::take() {
    using namespace std::chrono_literals;
    const Unlocked unlocked;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, 10ms, [&] { return done_ || is_full(waiting_); });
    if (done_ && waiting_.empty()) return std::nullopt;
    changed_.notify_all();
    return std::exchange(waiting_, {});
}

void Job::stop() {
    stop_.request_stop();
    const Unlocked unlocked;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return done_; });
}

nb::object Job::finish() {
    stop();
    if (failure_) std::rethrow_exception(failure_);
    return finish_();
}

}  // namespace bezzel::python
