// Moves that keep every all_different. An input takes a new value; those that are then in its way
// take the value that it has left, and so on. The chain is read from the buckets, so one that
// cannot be made costs no evaluation.
//
// An all_different may be over sums, such as `period * rooms + room`. Its members then make way by
// changing the same part of the sum, or the newcomer looks for a free place by changing another.

#pragma once

#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

class KempeChains {
public:
    explicit KempeChains(Walk& walk);

    /// Whether the input is in an all_different, and whether in one over sums.
    [[nodiscard]] bool covers(int input) const { return !seats_[input].empty(); }
    [[nodiscard]] bool can_relocate(int input) const {
        return covers(input) && seats_[input].back().partner >= 0;
    }

    /// The chain that begins with this change, as of the last commit. It is empty if it would
    /// leave a domain, have more than `longest` links, or swap two inputs that are alike.
    std::span<const Change> chain(Change first, std::size_t longest, bool relocates);

private:
    /// An input's part in one all_different: `source` is in the bucket `offset + its value`.
    struct Seat {
        int source;
        int partner;  // another input that the source is a sum of, or -1
        Value offset, coefficient, partner_coefficient;
    };

    void find_roles();
    void add_seats(const Graph::Source& source);
    [[nodiscard]] int bucket_after(const Seat& seat, Change change) const;
    [[nodiscard]] int input_behind(int member, Value coefficient) const;
    [[nodiscard]] bool is_moving(int input) const;
    [[nodiscard]] bool is_free(int bucket, const Seat& seat) const;
    bool relocate(Change change);

    Walk& walk_;
    const Evaluator& evaluator_;
    std::vector<std::vector<Seat>> seats_;  // by input; those with a partner come last
    std::vector<std::uint64_t> roles_;  // by input: equal for those that the same nodes read alike
    std::vector<Change> chain_;
    std::vector<int> taken_;  // buckets that the chain has moved into
};

}  // namespace bezzel::local
