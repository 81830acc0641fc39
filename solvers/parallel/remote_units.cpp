#include <atomic>

#include <bezzel/solvers/parallel/crew.hpp>
#include <bezzel/solvers/parallel/remote_units.hpp>

namespace bezzel {
namespace {

std::string job_with_units(const UnitJob& job) {
    return job.identity() + ", " + std::to_string(job.unit_count());
}

/// A request holds finished units; its reply holds the next ones.
struct UnitMessage {
    std::uint64_t thread = 0;
    Stretch units;
    Count sum = 0;
    UnitIndex wanted = 0;

    static UnitMessage from(const std::vector<std::uint64_t>& words) {
        return {words.at(0),
                {words.at(1), words.at(2)},
                Count{words.at(3)} << 64 | words.at(4),
                words.at(5)};
    }
    [[nodiscard]] std::vector<std::uint64_t> words() const {
        return {thread,
                units.begin,
                units.end,
                static_cast<std::uint64_t>(sum >> 64),
                static_cast<std::uint64_t>(sum),
                wanted};
    }
};

/// Between a rank's working threads and the one thread that may use the cluster.
class UnitMailbox {
public:
    explicit UnitMailbox(int threads) : replies_(threads) {}

    /// Waits for the reply; an empty stretch if it is stopped first.
    Stretch ask(const UnitMessage& request, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        requests_.push_back(request);
        std::optional<Stretch>& reply = replies_[request.thread];
        answered_.wait(lock, stop, [&] { return reply.has_value(); });
        return std::exchange(reply, std::nullopt).value_or(Stretch());
    }

    void answer(const UnitMessage& reply) {
        const std::scoped_lock lock(mutex_);
        replies_.at(reply.thread) = reply.units;
        answered_.notify_all();
    }

    std::vector<UnitMessage> take_requests() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(requests_, {});
    }

private:
    std::mutex mutex_;
    std::condition_variable_any answered_;
    std::vector<UnitMessage> requests_;
    std::vector<std::optional<Stretch>> replies_;  // by thread
};

void work_by_mail(const UnitJob& job, UnitMailbox& mailbox, std::uint64_t thread,
                  const std::stop_token& stop) {
    constexpr double seconds_per_batch = 0.1;
    constexpr UnitIndex largest_batch = 256;  // cheap units may be followed by dear ones
    UnitIndex batch = 1;
    Deadline clock;
    const auto exchange = [&](Stretch finished, Count sum) {
        if (finished.size() == batch && clock.elapsed() < seconds_per_batch / 2) batch *= 2;
        if (clock.elapsed() > 2 * seconds_per_batch) batch /= 4;
        batch = std::clamp<UnitIndex>(batch, 1, largest_batch);
        const Stretch next = mailbox.ask({thread, finished, sum, batch}, stop);
        clock = Deadline();
        return next;
    };
    work_through(job, exchange, Deadline(no_time_limit, stop));
}

}  // namespace

UnitServer::UnitServer(Cluster& cluster, const UnitJob& job, UnitPool& pool)
    : Leader(cluster, job_with_units(job)), pool_(pool) {}

bool UnitServer::serve() {
    return listen([this](const Message& received) {
        const UnitMessage request = UnitMessage::from(received.words);
        const std::uint64_t taker =
            static_cast<std::uint64_t>(received.rank) << 32 | request.thread;
        const Stretch next = pool_.exchange(taker, request.units, request.sum, request.wanted);
        send({received.rank, message::units, UnitMessage{request.thread, next}.words()});
    });
}

void work_for_rank_zero(Cluster& cluster, const UnitJob& job, int threads,
                        const Deadline& deadline) {
    using namespace std::chrono_literals;
    Follower follower(cluster, job_with_units(job));
    UnitMailbox mailbox(threads);
    Crew crew(threads, [&](int thread, const std::stop_token& stop) {
        work_by_mail(job, mailbox, thread, stop);
    });
    bool was_stopped = false;
    for (bool working = true; working;) {
        const bool was_busy = follower.listen(
            [&](const Message& reply) { mailbox.answer(UnitMessage::from(reply.words)); });
        was_stopped = was_stopped || follower.is_dismissed() || deadline.passed();
        if (was_stopped) crew.stop();
        working = !crew.wait(was_busy ? 0us : 500us);
        for (const UnitMessage& request : mailbox.take_requests())
            follower.send(message::units, request.words());
    }
    follower.leave(!was_stopped);
}

}  // namespace bezzel
