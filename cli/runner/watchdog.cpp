#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>

#include <bezzel/cli/runner/exit_status.hpp>
#include <bezzel/cli/runner/watchdog.hpp>

namespace bezzel::cli {
namespace {

using namespace std::chrono_literals;
using SignalClock = std::chrono::steady_clock;

constexpr auto watch_interval = std::chrono::duration<double>(10ms);

/// When the first signal came. A signal handler can reach nothing but a global.
std::atomic<SignalClock::time_point> first_signal;  // NOLINT(*non-const-global*)

void on_stop_signal(int /*signal*/) {
    const auto now = SignalClock::now();
    SignalClock::time_point first;
    // A later Ctrl-C is the way out when even the printing is stuck behind a full pipe.
    if (!first_signal.compare_exchange_strong(first, now) && now - first > 500ms) {
        std::_Exit(exit_unknown);
    }
}

void handle_stop_signals(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    // A terminal that closes stops the run too, unless nohup has said otherwise.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, handler);
}

}  // namespace

Watchdog::Watchdog(double time_limit, std::stop_source stop, std::function<void()> tick,
                   std::function<void()> overdue)
    : time_limit_(time_limit),
      stop_(std::move(stop)),
      tick_(std::move(tick)),
      overdue_(std::move(overdue)) {
    first_signal = SignalClock::time_point();
    handle_stop_signals(on_stop_signal);
    thread_ = std::jthread([this](const std::stop_token& dismissed) { watch(dismissed); });
}

Watchdog::~Watchdog() { handle_stop_signals(SIG_DFL); }

bool Watchdog::interrupted() { return first_signal.load() != SignalClock::time_point(); }

void Watchdog::watch(const std::stop_token& dismissed) {
    std::mutex mutex;
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex);
    // The grace is counted in ticks, so time for which the process was suspended is not held
    // against it.
    double waited = 0;
    while (!sleeper.wait_for(lock, dismissed, watch_interval,
                             [&] { return dismissed.stop_requested(); })) {
        if (interrupted() || remaining() <= 0) stop_.request_stop();
        if (stop_.stop_requested() && (waited += watch_interval.count()) > grace_) overdue_();
        tick_();
    }
}

}  // namespace bezzel::cli
