#include <bezzel/solvers/parallel/crew.hpp>

namespace bezzel {

Crew::Crew(int size, std::function<void(int, const std::stop_token&)> task)
    : task_(std::move(task)), running_(size) {
    try {
        for (int member = 0; member < size; ++member)
            threads_.emplace_back(&Crew::run, this, member);
    } catch (...) {
        stop();
        throw;
    }
}

void Crew::run(int member) {
    std::exception_ptr failure;
    try {
        task_(member, stop_.get_token());
    } catch (...) {
        failure = std::current_exception();
        stop();
    }
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = failure;
    if (--running_ == 0) ended_.notify_all();
}

bool Crew::wait(std::chrono::microseconds patience) {
    std::unique_lock lock(mutex_);
    if (!ended_.wait_for(lock, patience, [this] { return running_ == 0; })) return false;
    if (failure_) std::rethrow_exception(failure_);
    return true;
}

}  // namespace bezzel
