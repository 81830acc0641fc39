#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace bezzel {

/// An array of plain items that grows and shrinks at its end. Unlike a vector it grows by
/// `realloc`, which moves a large block without copying it, and so never needs its memory twice.
template <class Item>
class Stack {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Item& operator[](std::size_t i) { return items_.get()[i]; }
    [[nodiscard]] const Item& operator[](std::size_t i) const { return items_.get()[i]; }
    /// Valid until the stack grows.
    [[nodiscard]] std::span<const Item> items() const { return {items_.get(), size_}; }

    /// Adds an item, for the caller to fill in.
    Item& push() {
        if (size_ == capacity_) [[unlikely]]
            grow(1);
        return items_.get()[size_++];
    }
    void push(Item item) { push() = item; }
    void push_copies(std::size_t count, Item item = {}) {
        if (size_ + count > capacity_) grow(count);
        std::fill_n(items_.get() + size_, count, item);
        size_ += count;
    }
    void cut_to(std::size_t size) { size_ = size; }

private:
    struct Free {
        void operator()(Item* items) const { std::free(items); }  // NOLINT(*no-malloc)
    };

    [[gnu::noinline]] void grow(std::size_t more) {
        constexpr std::size_t least = 16;
        const std::size_t capacity = std::max({least, 2 * capacity_, size_ + more});
        Item* const old = items_.release();
        void* const moved = std::realloc(old, capacity * sizeof(Item));  // NOLINT(*no-malloc)
        items_.reset(moved == nullptr ? old : static_cast<Item*>(moved));
        if (moved == nullptr) throw std::bad_alloc();
        capacity_ = capacity;
    }

    std::unique_ptr<Item, Free> items_;
    std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace bezzel
