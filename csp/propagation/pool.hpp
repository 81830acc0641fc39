#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include <bezzel/csp/propagation/stack.hpp>

namespace bezzel {

/// Where one list lies in a Pool.
struct Slice {
    std::uint32_t begin = 0, size = 0, capacity = 0;
};

/// Many short lists in one array. A large model has millions, and a vector for each would take
/// longer to make and to free than the model takes to propagate.
template <class Item>
class Pool {
public:
    /// Valid until the next `push`.
    std::span<const Item> operator[](Slice list) const {
        return {items_.items().data() + list.begin, list.size};
    }

    void push(Slice& list, Item item) {
        if (list.size == list.capacity) {  // it grows at the end, and moves there first if need be
            const auto end = static_cast<std::uint32_t>(items_.size());
            const bool moves = list.begin + list.size != end;
            list.capacity += moves ? list.size + 1 : 1;
            items_.push_copies(moves ? list.capacity : 1);
            if (moves)
                std::copy_n(&items_[std::exchange(list.begin, end)], list.size, &items_[end]);
        }
        items_[list.begin + list.size++] = item;
    }

private:
    Stack<Item> items_;
};

}  // namespace bezzel
