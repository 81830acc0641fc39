#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

namespace bezzel {

/// A span that also goes wherever a vector is wanted.
template <class Item>
struct ListView : std::span<const Item> {
    ListView(std::span<const Item> items) : std::span<const Item>(items) {}  // NOLINT(*explicit*)
    operator std::vector<Item>() const {
        return {this->begin(), this->end()};
    }  // NOLINT(*explicit*)
};

/// A list that only grows, and is copied in constant time, so that `e = e + term` in a loop takes
/// linear time. Long copies share one buffer, and each knows how much of it is its own. The first
/// to append takes the next free place; any other, on any thread, then moves to a new buffer.
template <class Item>
class SharedList {
public:
    [[nodiscard]] std::span<const Item> items() const {
        return buffer_ ? std::span<const Item>(buffer_->items).first(size_) : own_;
    }

    void push_back(Item item) {
        if (!buffer_ && own_.size() < longest_unshared) return own_.push_back(std::move(item));
        if (!take_next_place()) move_to_new_buffer();
        buffer_->items[size_++] = std::move(item);
    }

    /// For a list that an item will come to own, which must not own that item in turn.
    void unshare() {
        if (!buffer_) return;
        own_.assign(items().begin(), items().end());
        buffer_.reset();
    }

private:
    static constexpr std::size_t longest_unshared = 32;

    struct Buffer {
        std::vector<Item> items;
        std::atomic<std::size_t> taken;
    };

    bool take_next_place() {
        std::size_t expected = size_;
        return buffer_ && size_ < buffer_->items.size() &&
               buffer_->taken.compare_exchange_strong(expected, size_ + 1);
    }

    void move_to_new_buffer() {
        auto buffer = std::make_shared<Buffer>();
        size_ = items().size();
        buffer->items.resize(2 * size_);
        buffer->taken = size_ + 1;
        std::ranges::copy(items(), buffer->items.begin());
        buffer_ = std::move(buffer);
        own_ = std::vector<Item>();
    }

    std::vector<Item> own_;  // the items, unless there is a buffer
    std::shared_ptr<Buffer> buffer_;
    std::size_t size_ = 0;  // of its part of the buffer
};

}  // namespace bezzel
