#include <thread>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/fingerprint.hpp>
#include <bezzel/solvers/parallel/ranks.hpp>

namespace bezzel {
namespace {

std::uint64_t job_number(const std::string& job) {
    Fingerprint print;
    print.add(job);
    return print.value();
}

}  // namespace

Leader::Leader(Cluster& cluster, const std::string& job)
    : cluster_(cluster), job_(job_number(job)), dismissed_(cluster.size()) {}

bool Leader::listen(const MessageHandler& handle) {
    int heard = 0;
    for (; heard < cluster_.size(); ++heard) {  // a flood must not keep us from the deadline
        const std::optional<Message> next = cluster_.receive();
        if (!next) break;
        if (next->kind == message::leaving) {
            ++left_;
            finished_ += static_cast<int>(next->words.at(0));
            dismiss(next->rank);
        } else if (next->kind != message::hello) {
            handle(*next);
        } else if (next->words.at(0) != job_) {
            throw Error(fmt::format(
                "rank {} has another job than rank 0; all need the same program, options and files",
                next->rank));
        }
    }
    return heard > 0;
}

void Leader::send(Message message) {
    if (!dismissed_[message.rank]) cluster_.send(std::move(message));
}

void Leader::dismiss(int rank) {
    send({rank, message::dismissed});
    dismissed_[rank] = true;
}

void Leader::dismiss_all() {
    for (int rank = 1; rank < cluster_.size(); ++rank) dismiss(rank);
}

Follower::Follower(Cluster& cluster, const std::string& job) : cluster_(cluster) {
    send(message::hello, {job_number(job)});
}

bool Follower::listen(const MessageHandler& handle) {
    const std::optional<Message> next = cluster_.receive();
    if (next && next->kind == message::dismissed) dismissed_ = true;
    if (next && !dismissed_) handle(*next);
    return next.has_value();
}

void Follower::leave(bool finished) {
    send(message::leaving, {finished ? 1U : 0U});
    while (!dismissed_) {
        if (!listen([](const Message&) {}))
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace bezzel
