#pragma once

#include <deque>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace bezzel::pricing {

/// Keeps each distinct list once, and numbers the lists from 0 as they come. They never move.
template <class Item>
class Interner {
    static_assert(std::has_unique_object_representations_v<Item>, "lists are compared as bytes");

public:
    int number_of(const std::vector<Item>& list) {
        if (const auto known = numbers_.find(bytes_of(list)); known != numbers_.end())
            return known->second;
        const int number = size();
        numbers_.emplace(bytes_of(lists_.emplace_back(list)), number);
        return number;
    }
    [[nodiscard]] bool contains(const std::vector<Item>& list) const {
        return numbers_.contains(bytes_of(list));
    }
    const std::vector<Item>& operator[](std::size_t number) const { return lists_[number]; }
    [[nodiscard]] int size() const { return static_cast<int>(numbers_.size()); }

private:
    static std::string_view bytes_of(const std::vector<Item>& list) {
        return {static_cast<const char*>(static_cast<const void*>(list.data())),
                list.size() * sizeof(Item)};
    }

    std::deque<std::vector<Item>> lists_;
    std::unordered_map<std::string_view, int> numbers_;
};

}  // namespace bezzel::pricing
