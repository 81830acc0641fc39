#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <bezzel/problems/io/location.hpp>

namespace bezzel::io {

class Reading;

inline constexpr std::size_t max_name_bytes = 1000;

/// Numbers the names of one kind of thing from 0. "ana  " finds "Ana": see `fold`.
class Names {
public:
    /// `kind` is the word for one such thing in messages: "task", "person".
    explicit Names(std::string kind);

    /// Numbers a new name. Throws if it is blank, or is a duplicate: then it names both lines.
    int add(std::string_view name, const Location& where);
    /// The number of a name, which is added if it is new.
    int intern(std::string_view name, const Location& where);
    /// The number of a known name. Throws otherwise, and suggests the nearest.
    [[nodiscard]] int at(std::string_view name, const Location& where) const;
    [[nodiscard]] std::optional<int> find(std::string_view name) const;

    /// Where any spelling makes a new name, a slip goes unseen. This refuses a name that differs
    /// from another only in spaces, punctuation and accents, or a rare one that is a letter away.
    void refuse_slips(const Reading& reading) const;

    [[nodiscard]] int size() const { return static_cast<int>(names_.size()); }
    /// As first written.
    [[nodiscard]] const std::string& operator[](int number) const { return names_[number]; }
    [[nodiscard]] const std::vector<std::string>& all() const { return names_; }

private:
    std::string kind_;
    std::vector<std::string> names_;
    std::vector<Location> locations_;
    std::vector<int> uses_;
    std::unordered_map<std::string, int> numbers_;
};

/// "; did you mean 'queens'?" for the candidate nearest to `word`, or nothing if none is near.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string> candidates);

}  // namespace bezzel::io
