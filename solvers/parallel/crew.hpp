#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace bezzel {

/// Threads that end together: if one throws, the others are asked to stop.
class Crew {
public:
    /// Starts `task(0, stop)`, ..., `task(size - 1, stop)`.
    Crew(int size, std::function<void(int, const std::stop_token&)> task);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() { stop(); }

    void stop() { stop_.request_stop(); }

    /// Whether all have ended within `patience`. If so, rethrows the first exception among them.
    [[nodiscard]] bool wait(std::chrono::microseconds patience);

private:
    void run(int member);

    std::function<void(int, const std::stop_token&)> task_;
    std::stop_source stop_;
    std::mutex mutex_;
    std::condition_variable ended_;
    int running_;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;  // last, so that they are joined first
};

}  // namespace bezzel
