// Work on a thread of its own, so that Python's thread can go on watching for Ctrl-C.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include <bezzel/python/results.hpp>

namespace bezzel::python {

class Job {
public:
    /// Makes the answer, once it has the interpreter's lock.
    using Finish = std::function<nb::object()>;
    using Work = std::function<Finish(Job&, const std::stop_token&)>;

    explicit Job(Work work);
    ~Job();

    /// For the work. It waits while Python is far behind.
    void deliver(PySolution solution);

    /// Waits a moment. Returns the solutions that have come, or nothing once all is done.
    std::optional<std::vector<PySolution>> take();
    /// Stops the work, and waits until it has stopped.
    void stop();
    /// The answer, or the exception that the work threw.
    nb::object finish();

private:
    Work work_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<PySolution> waiting_;
    bool done_ = false;
    Finish finish_;
    std::exception_ptr failure_;
    std::stop_source stop_;
    std::thread thread_;
};

}  // namespace bezzel::python
