// Each task takes a place in a queue, where its harvest waits until all earlier ones have gone.
// Whichever thread finds the front of the queue ready hands it over, so no thread only waits.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include <bezzel/solvers/parallel/units.hpp>
#include <bezzel/solvers/queens/listing/in_order.hpp>

namespace bezzel::queens {
namespace {

class OrderedRun {
public:
    OrderedRun(int board_size, const std::function<Task()>& next_task, const SearchOptions& options,
               const BoardCallback& on_board)
        : board_size_(board_size),
          next_task_(next_task),
          deadline_(options.deadline),
          threads_(thread_count(options.threads)),
          tally_(options, on_board) {}

    SearchResult run() {
        work();
        for (auto& helper : helpers_) helper.join();
        if (failure_) std::rethrow_exception(failure_);
        return tally_.result(!stopped_);
    }

private:
    using Lock = std::unique_lock<std::mutex>;
    static constexpr std::size_t harvests_per_thread = 4;

    /// One thread's whole life.
    void work() {
        try {
            Lock lock(mutex_);
            while (const Task task = take(lock)) {
                std::optional<Harvest>& place = queue_.emplace_back();
                lock.unlock();
                Harvest harvest = task([this] { return stopped_ || deadline_.passed(); });
                lock.lock();
                place = std::move(harvest);
                hand_over_ready(lock);
            }
        } catch (...) {
            const Lock lock(mutex_);
            failure_ = std::current_exception();
            stop();
        }
    }

    Task take(Lock& lock) {
        room_.wait(lock,
                   [&] { return stopped_ || queue_.size() < harvests_per_thread * threads_; });
        if (stopped_ || dealt_all_) return {};
        Task task = next_task_();
        dealt_all_ = !task;
        // A thread starts only when there is work, so a small job pays for few.
        if (task && helpers_.size() + 1 < threads_) helpers_.emplace_back([this] { work(); });
        return task;
    }

    void hand_over_ready(Lock& lock) {
        if (handing_over_) return;
        handing_over_ = true;
        while (!stopped_ && !queue_.empty() && queue_.front()) {
            const Harvest harvest = *std::move(queue_.front());
            queue_.pop_front();
            room_.notify_all();
            lock.unlock();
            const bool go_on = hand_over(harvest);
            lock.lock();
            if (!go_on) stop();
        }
        handing_over_ = false;
    }

    bool hand_over(const Harvest& harvest) {
        constexpr std::size_t boards_per_look = 256;
        tally_.add_nodes(harvest.nodes);
        for (std::size_t board = 0; board < harvest.boards; ++board) {
            const auto columns =
                std::span(harvest.columns).subspan(board * board_size_, board_size_);
            if (!tally_.add_solution(columns)) return false;
            if (board % boards_per_look == 0 && deadline_.passed()) return false;
        }
        return !harvest.cut_short && !deadline_.passed();
    }

    void stop() {
        stopped_ = true;
        room_.notify_all();
    }

    std::size_t board_size_;
    const std::function<Task()>& next_task_;
    const Deadline& deadline_;
    std::size_t threads_;
    Tally tally_;  ///< Belongs to the thread that is handing over.
    std::atomic<bool> stopped_ = false;

    std::mutex mutex_;  ///< Guards all below.
    std::condition_variable room_;
    std::deque<std::optional<Harvest>> queue_;  ///< A place for each task, empty while it runs.
    bool dealt_all_ = false;
    bool handing_over_ = false;
    std::exception_ptr failure_;
    std::vector<std::thread> helpers_;
};

}  // namespace

SearchResult run_in_order(int board_size, const std::function<Task()>& next_task,
                          const SearchOptions& options, const BoardCallback& on_board) {
    return OrderedRun(board_size, next_task, options, on_board).run();
}

}  // namespace bezzel::queens
