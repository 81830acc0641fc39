// The compiler's second half: it lays a graph out as rows of bit masks.
//
// A *lane* is a set of choices of which exactly one must be made, held as the bits of one word.
// Each open variable has a lane, and so has each cover, so "this value has only one place left"
// needs no code of its own (as in Knuth's "Dancing Links", 2000). A *row* has a word for every
// lane. The state of the search is a row, and making a choice ANDs that choice's row into it.
//
// Twins, which force each other, count as one choice with a place in each of their lanes.
//
// A choice's row is zero in just the lanes that the choice itself settles. That closes them, and
// tells them apart from a lane that has run out of choices.

#pragma once

#include <memory>

#include <bezzel/solvers/bit_matrix/conflict_graph.hpp>

namespace bezzel::bit_matrix {

/// Rows are padded to whole blocks, each of which is one vector of AVX2.
inline constexpr std::size_t block_bytes = 32;

/// Rows of words, not initialised. The width of a word is known only at run time.
class Rows {
public:
    Rows() = default;
    Rows(std::size_t count, std::size_t row_bytes)
        : blocks_(new Block[count * row_bytes / block_bytes]), row_bytes_(row_bytes) {}

    template <class Word>
    [[nodiscard]] Word* row(std::size_t index) const {
        auto* bytes = static_cast<std::byte*>(static_cast<void*>(blocks_.get()));
        return static_cast<Word*>(static_cast<void*>(bytes + index * row_bytes_));
    }

private:
    struct alignas(block_bytes) Block {
        std::array<std::byte, block_bytes> bytes;
    };
    std::unique_ptr<Block[]> blocks_;  // NOLINT(*c-arrays): a vector would fill them with zeros
    std::size_t row_bytes_ = 0;
};

/// Where a choice stands: `lane * 64 + bit`.
constexpr int lane_of(int place) { return place / most_values; }
constexpr int bit_of(int place) { return place % most_values; }

/// Lanes that are branched on before any later ones. Ties go to the first.
struct Stage {
    int end;  ///< They start where the stage before ends.
    bool fewest_first;
};

struct Lane {
    int first;        ///< Into Matrix::members.
    bool descending;  ///< Try the highest bit first.
};

struct Matrix {
    ConflictGraph graph;

    std::vector<Lane> lanes;     ///< The variables' in the order of the search, then the covers'.
    std::vector<int> members;    ///< The choice behind each bit of each lane; of twins, the eldest.
    std::vector<int> eldest;     ///< By choice, like the next two.
    std::vector<int> next_twin;  ///< Leads from the eldest through all the others to -1.
    std::vector<int> settles;    ///< Of an eldest: how many variables it gives a value.
    std::vector<int> places, first_place;  ///< The way back, by choice.
    int open_variables = 0;

    /// Empty when the search may simply take the lane with the fewest choices.
    std::vector<Stage> stages;
    /// Solutions are told apart by the lanes before this one.
    int first_hidden_lane = most_lanes;
    bool only_counts = false;

    int word_bytes = 2;
    Rows rows;  ///< One for each choice, then the root, then one of all ones.

    [[nodiscard]] std::size_t root_row() const { return graph.choices.size(); }
    [[nodiscard]] std::size_t neutral_row() const { return root_row() + 1; }
    [[nodiscard]] std::size_t row_bytes() const {
        const std::size_t bytes = std::max<std::size_t>(1, lanes.size() * word_bytes);
        return (bytes + block_bytes - 1) / block_bytes * block_bytes;
    }
    [[nodiscard]] std::span<const int> places_of(int choice) const {
        const int own = eldest[choice];
        return {places.data() + first_place[own], places.data() + first_place[own + 1]};
    }

    template <class Word>
    void rule_out(Word* row, int choice) const {
        for (const int place : places_of(choice)) {
            row[lane_of(place)] &= static_cast<Word>(~(Word{1} << bit_of(place)));
        }
    }

    /// Calls `use` with a zero of the type that the words have.
    decltype(auto) with_word(auto use) const {
        if (word_bytes == 2) return use(std::uint16_t{});
        return word_bytes == 4 ? use(std::uint32_t{}) : use(std::uint64_t{});
    }
};

Misfit compile(const Collector& collector, const Budget& budget, Matrix& matrix);

}  // namespace bezzel::bit_matrix
