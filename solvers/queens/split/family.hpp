// A split says which rows and which columns hold the black queens. The family of splits with the
// same number of queens on each sub-board is listed here, one split for each class of mirror
// images.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <bezzel/solvers/queens/split/lines.hpp>

namespace bezzel::queens::split {

/// The ways to share the lines of one parity between the colours, by rising rank. Mirror images
/// have the same rank.
struct Choices {
    std::vector<LineSet> black;
    std::vector<LineSet> white;
    std::vector<LineSet> rank;
    std::vector<std::uint32_t> weight;  ///< 2 where a choice stands for its mirror image too.

    [[nodiscard]] std::size_t size() const { return black.size(); }
    [[nodiscard]] std::size_t count_up_to(LineSet highest_rank) const;
};

/// Indexes into a Choices.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end > begin ? end - begin : 0; }
    bool operator==(const Range&) const = default;
};

/// A split is one choice each of even rows, odd rows, even columns and odd columns. Its even rows
/// are called the lead: the other choices that symmetry exchanges with it may not outrank it.
class Family {
public:
    /// The splits with `queens` queens on the squares of even row and even column.
    Family(int n, int queens);

    /// The families of a board that can hold a solution, less those that mirror another.
    static std::vector<Family> all(int n);

    [[nodiscard]] int n() const { return n_; }
    [[nodiscard]] int queens_on(int row_parity, int column_parity) const;

    [[nodiscard]] const Choices& leads() const { return leads_; }
    /// For rows other than the lead, and for columns.
    [[nodiscard]] const Choices& choices(int parity) const { return choices_[parity]; }
    /// How many of the first choices of this parity go with the lead.
    [[nodiscard]] std::size_t allowed(int parity, std::size_t lead) const;

    [[nodiscard]] bool ties(int parity, std::size_t choice, std::size_t lead) const {
        return is_ranked(parity) && choices_[parity].rank[choice] == leads_.rank[lead];
    }

    /// A split stands for `row_weight * column_weight` splits, itself included.
    [[nodiscard]] std::uint32_t row_weight(std::size_t lead, std::size_t odd_rows) const {
        const bool stands_for_half_turn = is_ranked(1) && !ties(1, odd_rows, lead);
        return leads_.weight[lead] * (stands_for_half_turn ? 2 : 1);
    }
    [[nodiscard]] std::uint32_t column_weight(std::size_t lead, std::size_t even_columns,
                                              std::size_t odd_columns) const {
        const bool stands_for_transpose =
            !ties(0, even_columns, lead) && !ties(1, odd_columns, lead);
        return choices_[0].weight[even_columns] * (stands_for_transpose ? 2 : 1);
    }

private:
    [[nodiscard]] bool is_ranked(int parity) const { return parity == 0 || n_ % 2 == 0; }

    int n_;
    int queens_;
    Choices leads_;
    std::array<Choices, 2> choices_;
};

}  // namespace bezzel::queens::split
