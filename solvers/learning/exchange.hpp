#pragma once

#include <mutex>
#include <span>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel {

/// Passes short learnt clauses between the threads that search one model. Their engines number
/// helper variables alike, so a clause means the same to all. Only the latest clauses are kept:
/// a reader that falls behind misses some, which does no harm.
class ClauseExchange {
public:
    void publish(int author, std::span<const Atom> atoms) {
        const std::scoped_lock lock(mutex_);
        Entry& entry = ring_[published_++ % ring_.size()];
        entry.author = author;
        entry.atoms.assign(atoms.begin(), atoms.end());
    }

    /// The clauses of other authors since `cursor`, which moves to the end.
    std::vector<std::vector<Atom>> news(int reader, std::size_t& cursor) {
        const std::scoped_lock lock(mutex_);
        std::vector<std::vector<Atom>> clauses;
        if (published_ - cursor > ring_.size()) cursor = published_ - ring_.size();
        for (; cursor < published_; ++cursor) {
            const Entry& entry = ring_[cursor % ring_.size()];
            if (entry.author != reader) clauses.push_back(entry.atoms);
        }
        return clauses;
    }

private:
    struct Entry {
        int author = 0;
        std::vector<Atom> atoms;
    };
    std::mutex mutex_;
    std::vector<Entry> ring_ = std::vector<Entry>(2048);
    std::size_t published_ = 0;
};

}  // namespace bezzel
