// A model as a textbook draws it: variables with listed values, and one constraint for each pair
// of variables that anything connects. Variables keep their numbers from the model.

#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel::kernel {

inline constexpr int nobody = -1;

/// Throws an Error if the domains are too large for a solver that tries values one by one.
void require_listable(const Model& model, Value most_in_all);

/// The numbers of the variables in `scope`, each once, ascending, and without the constants.
std::vector<int> distinct_variables(const Vars& scope);

/// One of the model's constraints, or one pair out of an all-different.
struct Piece {
    int source;                           ///< A position in Model::constraints().
    int first = nobody, second = nobody;  ///< For a pair, its positions in the scope.
};

/// What one check tests: all the pieces on the same two variables, or one wider piece.
struct Edge {
    std::vector<int> vars;
    std::vector<Piece> pieces;
};

/// An edge as seen from one of its variables.
struct Link {
    int edge;
    int other;  ///< `nobody` on a wide edge.
    /// For small domains, the answer to every check: a row for each value of this variable, with
    /// a 0 or 1 for each value of `other`. Elsewhere it is null, and the rules are asked each time.
    const std::uint8_t* table = nullptr;
    std::size_t row_size = 0;
};

/// A value that fails a constraint on its variable alone, or on it and the given `other`.
struct Refusal {
    int var;
    Value value;
    int constraint, other;
};

class Network {
public:
    static constexpr std::size_t most_tabulated_values = 64;
    static constexpr std::size_t row_block = 16;  ///< Rows are padded to a multiple of this.

    Network(const Model& model, DeadlinePoll& poll);
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] int size() const { return model_.variable_count(); }
    /// The variables to search, in input order: all but the givens.
    [[nodiscard]] const std::vector<int>& unknowns() const { return unknowns_; }
    [[nodiscard]] bool is_given(int x) const { return given_[x]; }
    /// The values that pass the constraints on `x` alone. Solvers name one by its position here.
    [[nodiscard]] const std::vector<Value>& values(int x) const { return values_[x]; }
    /// The values that did not pass, and the variable that they left with none, or `nobody`.
    [[nodiscard]] const std::vector<Refusal>& removed() const { return removed_; }
    [[nodiscard]] int emptied() const { return emptied_; }

    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
    /// Binary edges in the order of the other variable, then the wide ones.
    [[nodiscard]] const std::vector<Link>& links(int x) const { return links_[x]; }

    /// The first piece that `assignment` (a value for each variable) breaks, or null.
    [[nodiscard]] const Piece* broken_piece(int edge, std::span<const Value> assignment) const;

    /// Each given's value, and 0 for the others.
    [[nodiscard]] const std::vector<Value>& start() const { return start_; }

private:
    template <class Visit>
    void for_each_piece(Visit visit) const;
    [[nodiscard]] bool holds(const Piece& piece, std::span<const Value> assignment) const;
    void filter(int x, const Piece& piece, int other);
    void find_givens();
    void add_piece(const Piece& piece, const std::vector<int>& vars);
    void link_edges();
    void tabulate(int x, Link& link, const Link* reverse);

    const Model& model_;
    DeadlinePoll& poll_;
    std::vector<std::vector<Value>> values_;
    std::vector<bool> given_;
    std::vector<int> unknowns_;
    std::vector<Value> start_;
    std::vector<Refusal> removed_;
    int emptied_ = nobody;
    std::vector<Edge> edges_;
    std::unordered_map<std::int64_t, int> edge_of_pair_;
    std::vector<std::vector<Link>> links_;
    std::vector<std::vector<std::uint8_t>> tables_;
    std::size_t table_bytes_ = 0;
    mutable std::vector<Value> tuple_;
};

}  // namespace bezzel::kernel
