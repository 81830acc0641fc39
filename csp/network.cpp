#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/network.hpp>

namespace bezzel::kernel {

namespace {

constexpr Value most_listed_values = Value{1} << 24;
constexpr Value most_pairs = 3'000'000;
constexpr std::size_t most_table_bytes = std::size_t{2} << 20;

[[noreturn]] void refuse(const std::string& why, Value limit) {
    throw Error(fmt::format("the textbook solvers {} over the limit of {}; use the default solver",
                            why, limit));
}

void require_few_pairs(const Model& model) {
    Value pairs = 0;
    for (const Constraint& constraint : model.constraints()) {
        const Value width = std::ssize(constraint->scope());
        if (constraint->is_all_different() && width > 2) pairs += width * (width - 1) / 2;
    }
    if (pairs <= most_pairs) return;
    refuse(fmt::format("split all-different into pairs, and {} pairs are", pairs), most_pairs);
}

}  // namespace

void require_listable(const Model& model, Value most_in_all) {
    Value total = 0;
    for (int x = 1; x < model.variable_count(); ++x) {
        const Value size = model.variable(x).domain.size();
        if (size > Domain::max_listed) {
            refuse(fmt::format("try every value, and {} has {} of them,", model.name(model.var(x)),
                               size),
                   Domain::max_listed);
        }
        total += size;
    }
    if (total <= most_in_all) return;
    refuse(fmt::format("try every value, and the domains hold {} in all,", total), most_in_all);
}

std::vector<int> distinct_variables(const Vars& scope) {
    std::vector<int> vars;
    for (const Var x : scope) {
        if (!x.is_constant()) vars.push_back(x.index());
    }
    std::ranges::sort(vars);
    vars.erase(std::unique(vars.begin(), vars.end()), vars.end());
    return vars;
}

template <class Visit>
void Network::for_each_piece(Visit visit) const {
    for (int source = 0; source < std::ssize(model_.constraints()); ++source) {
        const Rule& rule = *model_.constraints()[source];
        const Vars& scope = rule.scope();
        poll_.tick(DeadlinePoll::per_rule);
        if (!rule.is_all_different()) {
            visit(Piece{source}, distinct_variables(scope));
            continue;
        }
        for (int i = 0; i < std::ssize(scope); ++i) {
            poll_.tick(DeadlinePoll::per_rule * scope.size());
            for (int j = i + 1; j < std::ssize(scope); ++j)
                visit(Piece{source, i, j}, distinct_variables({scope[i], scope[j]}));
        }
    }
}

Network::Network(const Model& model, DeadlinePoll& poll)
    : model_(model), poll_(poll), given_(size()), start_(size()), links_(size()) {
    require_listable(model, most_listed_values);
    require_few_pairs(model);
    for (int x = 0; x < size(); ++x) {
        values_.push_back(model.variable(x).domain.values());
        if (values_[x].empty() && emptied_ == nobody) emptied_ = x;
    }
    find_givens();
    for_each_piece([&](const Piece& piece, const std::vector<int>& vars) {
        if (vars.size() > 1) add_piece(piece, vars);
    });
    link_edges();
}

/// Applies the constraints on one variable. A variable that is then left with one value is a
/// given, like the clues of a Sudoku, provided that it has a neighbour to be given to.
void Network::find_givens() {
    std::vector<bool> has_neighbour(size());
    for_each_piece([&](const Piece& piece, const std::vector<int>& vars) {
        if (vars.size() <= 1) return filter(vars.empty() ? 0 : vars[0], piece, 0);
        for (const int x : vars) has_neighbour[x] = true;
    });
    for (int x = 0; x < size(); ++x) {
        given_[x] = x == 0 || (values_[x].size() == 1 && has_neighbour[x]);
        start_[x] = given_[x] && x > 0 ? values_[x][0] : 0;
        if (!given_[x]) unknowns_.push_back(x);
    }
}

/// Node consistency: keeps the values of `x` that pass a piece whose other variables are givens.
void Network::filter(int x, const Piece& piece, int other) {
    if (emptied_ != nobody) return;
    const Value before = start_[x];
    std::erase_if(values_[x], [&](Value value) {
        start_[x] = value;
        if (holds(piece, start_)) return false;
        removed_.push_back({x, value, piece.source, other});
        return true;
    });
    start_[x] = before;
    if (values_[x].empty()) emptied_ = x;
}

void Network::add_piece(const Piece& piece, const std::vector<int>& vars) {
    std::vector<int> open = vars;
    std::erase_if(open, [&](int x) { return given_[x]; });
    if (open.size() <= 1) {
        const int x = open.empty() ? vars.back() : open[0];
        return filter(x, piece, vars.size() == 2 ? vars[0] + vars[1] - x : 0);
    }
    int edge = static_cast<int>(edges_.size());
    if (open.size() == 2)
        edge = edge_of_pair_.emplace(std::int64_t{open[0]} * size() + open[1], edge).first->second;
    if (edge == std::ssize(edges_)) edges_.push_back({std::move(open)});
    edges_[edge].pieces.push_back(piece);
}

void Network::link_edges() {
    for (int edge = 0; edge < std::ssize(edges_); ++edge) {
        const std::vector<int>& vars = edges_[edge].vars;
        for (const int x : vars)
            links_[x].push_back({edge, vars.size() == 2 ? vars[0] + vars[1] - x : nobody});
    }
    std::vector<const Link*> first_link(edges_.size());
    for (const int x : unknowns_) {
        poll_.tick(links_[x].size());
        std::ranges::stable_sort(links_[x], {}, [&](const Link& link) {
            return link.other == nobody ? size() : link.other;
        });
        for (Link& link : links_[x]) tabulate(x, link, std::exchange(first_link[link.edge], &link));
    }
}

/// `reverse` is the same edge seen from the other variable, if that has had its turn.
void Network::tabulate(int x, Link& link, const Link* reverse) {
    if (link.other == nobody || emptied_ != nobody || table_bytes_ > most_table_bytes) return;
    const std::vector<Value>& mine = values_[x];
    const std::vector<Value>& theirs = values_[link.other];
    if (std::max(mine.size(), theirs.size()) > most_tabulated_values) return;

    link.row_size = (theirs.size() + row_block - 1) / row_block * row_block;
    std::vector<std::uint8_t>& table = tables_.emplace_back(mine.size() * link.row_size);
    for (std::size_t a = 0; a < mine.size(); ++a) {
        for (std::size_t b = 0; b < theirs.size(); ++b) {
            if (reverse != nullptr) {
                table[a * link.row_size + b] = reverse->table[b * reverse->row_size + a];
                continue;
            }
            start_[x] = mine[a];
            start_[link.other] = theirs[b];
            if (broken_piece(link.edge, start_) == nullptr) table[a * link.row_size + b] = 1;
        }
    }
    start_[x] = start_[link.other] = 0;
    link.table = table.data();
    table_bytes_ += table.size();
}

bool Network::holds(const Piece& piece, std::span<const Value> assignment) const {
    const Rule& rule = *model_.constraints()[piece.source];
    const auto value_of = [&](Var x) { return x.from_raw(assignment[x.index()]); };
    if (piece.first != nobody) {
        poll_.tick();
        return value_of(rule.scope()[piece.first]) != value_of(rule.scope()[piece.second]);
    }
    poll_.tick(DeadlinePoll::per_rule + rule.scope().size());
    tuple_.clear();
    for (const Var x : rule.scope()) tuple_.push_back(value_of(x));
    return rule.check(tuple_);
}

const Piece* Network::broken_piece(int edge, std::span<const Value> assignment) const {
    for (const Piece& piece : edges_[edge].pieces) {
        if (!holds(piece, assignment)) return &piece;
    }
    return nullptr;
}

}  // namespace bezzel::kernel
