// Each task takes a place in a queue, where its harvest waits until all earlier ones have gone.
// Whichever thread finds the front of the queue ready hands it over, so no thread only waits.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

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
          monitor_(options, on_board) {}

    SearchResult run() {
        work();
        for (auto& helper : helpers_) helper.join();
        if (failure_) std::rethrow_exception(failure_);
        return monitor_.result(!stopped_);
    }

private:
    using Lock = std::unique_lock<std::mutex>;
    static constexpr std::size_t harvests_per_thread = 4;

    /// Holds a task until a thread takes it, then nothing, and then its harvest.
    struct Place {
        Task task;
        std::optional<Harvest> harvest;
    };
    using Queue = std::list<Place>;

    /// One thread's whole life.
    void work() {
        try {
            Lock lock(mutex_);
            for (auto place = take(lock); place != queue_.end(); place = take(lock)) {
                const Task task = std::exchange(place->task, {});
                lock.unlock();
                Harvest harvest = task([this] { return stopped_ || deadline_.passed(); });
                lock.lock();
                const auto after = std::next(place);
                for (Task& next : harvest.sequel) queue_.insert(after, {std::move(next)});
                if (!harvest.sequel.empty()) room_.notify_all();
                place->harvest = std::move(harvest);
                hand_over_ready(lock);
            }
        } catch (...) {
            const Lock lock(mutex_);
            failure_ = std::current_exception();
            stop();
        }
    }

    /// Waits for a task near the front of the queue. Gives the queue's end once there will be none.
    Queue::iterator take(Lock& lock) {
        const std::size_t window = harvests_per_thread * threads_;
        for (; !stopped_; room_.wait(lock)) {
            while (!dealt_all_ && queue_.size() < window) deal();
            if (queue_.empty()) break;
            const auto end =
                std::next(queue_.begin(), std::ptrdiff_t(std::min(window, queue_.size())));
            const auto waits = [](const Place& place) { return place.task != nullptr; };
            const auto place = std::find_if(queue_.begin(), end, waits);
            if (place == end) continue;
            // A thread starts only when there is work for it, so a small job pays for none.
            if (helpers_.size() + 1 < threads_ && std::any_of(std::next(place), end, waits))
                helpers_.emplace_back([this] { work(); });
            return place;
        }
        return queue_.end();
    }

    void deal() {
        Task task = next_task_();
        dealt_all_ = !task;
        if (task) queue_.push_back({std::move(task)});
    }

    void hand_over_ready(Lock& lock) {
        if (handing_over_) return;
        handing_over_ = true;
        while (!stopped_ && !queue_.empty() && queue_.front().harvest) {
            const Harvest harvest = *std::move(queue_.front().harvest);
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
        monitor_.add_nodes(harvest.nodes);
        for (std::size_t board = 0; board < harvest.boards; ++board) {
            const auto columns =
                std::span(harvest.columns).subspan(board * board_size_, board_size_);
            if (!monitor_.add_solution(columns)) return false;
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
    SearchMonitor monitor_;  ///< Belongs to the thread that is handing over.
    std::atomic<bool> stopped_ = false;

    std::mutex mutex_;  ///< Guards all below.
    std::condition_variable room_;
    Queue queue_;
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
