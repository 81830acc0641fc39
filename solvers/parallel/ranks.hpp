// How ranks meet and part, whatever they work on. Rank 0 leads, and the others talk only to it.
//
// A follower opens by naming its job, and ends with `leaving`. The leader's last word to each is
// `dismissed`, at the latest in answer to that. So no message is left unread when the ranks end.

#pragma once

#include <functional>
#include <string>

#include <bezzel/solvers/parallel/cluster.hpp>

namespace bezzel {

/// The kinds of Message.
namespace message {
enum Kind : std::uint8_t { hello, leaving, dismissed, units, solution, bound };
}

/// Is given each message that is not about meeting or parting.
using MessageHandler = std::function<void(const Message&)>;

class Leader {
public:
    Leader(Cluster& cluster, const std::string& job);

    /// Handles the messages that have come, and says whether there were any. Throws an Error if a
    /// rank has another job.
    bool listen(const MessageHandler& handle);
    /// Dropped if that rank is dismissed.
    void send(Message message);
    void dismiss_all();

    [[nodiscard]] bool all_have_left() const { return left_ == cluster_.size() - 1; }
    /// Whether any rank has left with, or without, having finished.
    [[nodiscard]] bool one_finished() const { return finished_ > 0; }
    [[nodiscard]] bool one_gave_up() const { return finished_ < left_; }

private:
    void dismiss(int rank);

    Cluster& cluster_;
    std::uint64_t job_;
    std::vector<bool> dismissed_;
    int left_ = 0;
    int finished_ = 0;
};

class Follower {
public:
    Follower(Cluster& cluster, const std::string& job);

    bool listen(const MessageHandler& handle);
    void send(int kind, std::vector<std::uint64_t> words) {
        cluster_.send({0, kind, std::move(words)});
    }
    [[nodiscard]] bool is_dismissed() const { return dismissed_; }

    /// Waits to be dismissed.
    void leave(bool finished);

private:
    Cluster& cluster_;
    bool dismissed_ = false;
};

}  // namespace bezzel
