// A job whose answer is known, and ranks that are only threads.

#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <mutex>

#include <bezzel/solvers/parallel/cluster.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel::testing {

/// Unit i is worth i * i * 2^64, so the sum is wrong if any unit is missed, repeated or cut to 64
/// bits.
class SquaresJob final : public UnitJob {
public:
    explicit SquaresJob(UnitIndex units, std::string name = "squares")
        : units_(units), name_(std::move(name)) {}

    [[nodiscard]] UnitIndex unit_count() const override { return units_; }
    [[nodiscard]] std::string identity() const override { return name_; }
    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override {
        return std::make_unique<Worker>(*this);
    }
    [[nodiscard]] Count answer() const {
        return Count{(units_ - 1) * units_ * (2 * units_ - 1) / 6} << 64;
    }

    std::function<void(UnitIndex runs_before)> before_unit;
    mutable std::atomic<UnitIndex> runs = 0;

private:
    struct Worker final : UnitWorker {
        explicit Worker(const SquaresJob& its_job) : job(its_job) {}
        std::optional<Count> run(UnitIndex unit, const Deadline& /*deadline*/) override {
            const UnitIndex before = job.runs++;
            if (job.before_unit) job.before_unit(before);
            return Count{unit * unit} << 64;
        }
        const SquaresJob& job;
    };

    UnitIndex units_;
    std::string name_;
};

class ThreadRanks {
public:
    explicit ThreadRanks(int size) : inboxes_(size) {}

    /// Runs `task(cluster)` as each rank, and returns rank 0's result.
    auto run(auto task) {
        const auto as_rank = [&](int rank) {
            Rank cluster(*this, rank);
            return task(cluster);
        };
        std::vector<std::future<decltype(as_rank(0))>> others;
        for (int rank = 1; rank < std::ssize(inboxes_); ++rank)
            others.push_back(std::async(std::launch::async, as_rank, rank));
        auto result = as_rank(0);
        for (auto& other : others) other.get();
        return result;
    }

    [[nodiscard]] bool all_mail_is_read() const {
        return std::ranges::all_of(inboxes_, [](const auto& inbox) { return inbox.empty(); });
    }

private:
    class Rank final : public Cluster {
    public:
        Rank(ThreadRanks& all, int rank) : all_(all), rank_(rank) {}

        [[nodiscard]] int rank() const override { return rank_; }
        [[nodiscard]] int size() const override { return static_cast<int>(all_.inboxes_.size()); }
        void send(Message message) override {
            const std::scoped_lock lock(all_.mutex_);
            auto& inbox = all_.inboxes_[std::exchange(message.rank, rank_)];
            inbox.push_back(std::move(message));
        }
        std::optional<Message> receive() override {
            const std::scoped_lock lock(all_.mutex_);
            auto& inbox = all_.inboxes_[rank_];
            if (inbox.empty()) return std::nullopt;
            Message message = std::move(inbox.front());
            inbox.pop_front();
            return message;
        }

    private:
        ThreadRanks& all_;
        int rank_;
    };

    std::mutex mutex_;
    std::vector<std::deque<Message>> inboxes_;
};

}  // namespace bezzel::testing
