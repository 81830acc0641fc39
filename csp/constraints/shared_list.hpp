#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <utility>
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
/// linear time. Up to `Few` items need no memory of their own. Longer copies share one buffer, and
/// each knows how much of it is its own. The first to append takes the next free place; any other,
/// on any thread, then moves to a new buffer.
template <class Item, std::size_t Few>
class SharedList {
public:
    SharedList() = default;
    SharedList(const SharedList&) = default;
    SharedList(SharedList&& other) noexcept { *this = std::move(other); }
    SharedList& operator=(const SharedList&) = default;
    SharedList& operator=(SharedList&& other) noexcept {
        few_ = std::move(other.few_);
        buffer_ = std::move(other.buffer_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }
    ~SharedList() = default;

    [[nodiscard]] std::span<const Item> items() const {
        return {buffer_ ? buffer_->items.data() : few_.data(), size_};
    }

    void push_back(Item item) {
        if (size_ >= Few && !take_next_place()) move_to_new_buffer(2 * size_ + 4, size_ + 1);
        (buffer_ ? buffer_->items[size_] : few_[size_]) = std::move(item);
        ++size_;
    }

    /// For a list that an item will come to own, which must not own that item in turn.
    void unshare() {
        if (buffer_) move_to_new_buffer(size_, size_);
    }

private:
    struct Buffer {
        std::vector<Item> items;
        std::atomic<std::size_t> taken;
    };

    bool take_next_place() {
        std::size_t expected = size_;
        return buffer_ && size_ < buffer_->items.size() &&
               buffer_->taken.compare_exchange_strong(expected, size_ + 1);
    }

    void move_to_new_buffer(std::size_t places, std::size_t taken) {
        auto buffer = std::make_shared<Buffer>();
        buffer->items.resize(places);
        buffer->taken.store(taken, std::memory_order_relaxed);
        std::ranges::copy(items(), buffer->items.begin());
        buffer_ = std::move(buffer);
    }

    std::array<Item, Few> few_{};  // the items, unless there is a buffer
    std::shared_ptr<Buffer> buffer_;
    std::size_t size_ = 0;
};

}  // namespace bezzel
