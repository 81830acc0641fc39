#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include <bezzel/csp/constraints/rule_kind.hpp>
#include <bezzel/solvers/bit_matrix/conflict_graph.hpp>

namespace bezzel::bit_matrix {

namespace {

/// The different variables of a scope that are not given: none, one, two or "more".
struct OpenVariables {
    std::array<int, 2> index{};
    int count = 0;
};

class ConflictGraphReader {
public:
    ConflictGraphReader(const Collector& collector, const Budget& budget, ConflictGraph& graph)
        : model_(collector.model()),
          deadline_(collector.deadline()),
          looks_further_(collector.options().inference != Inference::forward_checking),
          budget_(budget),
          graph_(graph) {}

    Misfit read() {
        if (auto misfit = list_values()) return misfit;
        for_each_rule([&](const Rule& rule) {
            if (rule.scope().size() == 1) keep_allowed(rule, rule.scope()[0].index());
        });
        note_given();
        if (auto misfit = check_scopes()) return misfit;
        for_each_rule([&](const Rule& rule) { apply_given(rule); });
        number_choices();
        for_each_rule([&](const Rule& rule) { relate_choices(rule); });
        if (budget_.match_the_store && weaker_than_store_) return "would prune too little";
        return std::nullopt;
    }

private:
    void for_each_rule(auto visit) {
        for (const Constraint& constraint : model_.constraints()) {
            if (++visits_ % 128 == 0) look_at_clock();
            if (graph_.impossible || graph_.interrupted) return;
            visit(*constraint);
        }
    }

    void look_at_clock() { graph_.interrupted = deadline_.passed(); }

    // ---- The values that each variable has left ----

    Misfit list_values() {
        int open = 0;
        spans_.reserve(model_.variable_count());
        for (int i = 0; i < model_.variable_count(); ++i) {
            const Domain& domain = model_.variable(i).domain;
            const Value size = domain.size();
            if (size > most_values) {
                return fmt::format("takes domains of up to {} values, and {} has {}", most_values,
                                   model_.name(model_.var(i)), size);
            }
            if (size > 1 && ++open > most_lanes) {
                return fmt::format("takes up to {} variables", most_lanes);
            }
            if (size == 0) graph_.impossible = true;
            spans_.push_back({values_.size(), static_cast<std::size_t>(size)});
            if (domain.gaps().empty()) {
                for (Value v = domain.min(); v <= domain.max(); ++v) values_.push_back(v);
            } else {
                std::ranges::copy(domain.values(), std::back_inserter(values_));
            }
        }
        return std::nullopt;
    }

    std::span<Value> values_of(int variable) {
        return std::span(values_).subspan(spans_[variable].start, spans_[variable].size);
    }

    void keep_values(int variable, auto keep) {
        std::size_t kept = 0;
        const std::span<Value> values = values_of(variable);
        for (const Value value : values) {
            values[kept] = value;
            kept += keep(value) ? 1 : 0;
        }
        spans_[variable].size = kept;
        if (kept == 0) graph_.impossible = true;
    }

    /// Tests a rule with one or two variables set, and all others at their given values.
    bool allows(const Rule& rule, Choice a, Choice b) {
        tuple_.clear();
        for (const Var x : rule.scope()) {
            const Choice& nearest = x.index() == a.variable ? a : b;
            const bool is_set = x.index() == nearest.variable;
            tuple_.push_back(x.from_raw(is_set ? nearest.value : graph_.given[x.index()]));
        }
        return rule.check(tuple_);
    }

    void keep_allowed(const Rule& rule, int variable) {
        keep_values(variable, [&](Value v) { return allows(rule, {variable, v}, {variable, v}); });
    }

    // ---- Variables that are given, such as a puzzle's clues, are compiled away ----

    void note_given() {
        graph_.given.resize(spans_.size());
        is_given_.resize(spans_.size());
        for (int i = 0; i < std::ssize(spans_); ++i) {
            is_given_[i] = spans_[i].size == 1 ? 1 : 0;
            if (is_given(i)) graph_.given[i] = values_of(i)[0];
        }
    }

    [[nodiscard]] bool is_given(int variable) const { return is_given_[variable] != 0; }

    [[nodiscard]] OpenVariables open_variables(const Rule& rule) const {
        OpenVariables open;
        for (const Var x : rule.scope()) {
            const int i = x.index();
            if (is_given(i) || i == open.index[0] || i == open.index[1]) continue;
            if (open.count++ == 2) break;
            open.index.at(open.count - 1) = i;
        }
        return open;
    }

    [[nodiscard]] Misfit check_scopes() const {
        std::uint64_t checks = 0;
        for (std::size_t i = 0; i < model_.constraints().size(); ++i) {
            const Rule& rule = *model_.constraints()[i];
            if (rule.is_all_different() || rule.tag() == RuleKind::inverse) continue;
            const OpenVariables open = open_variables(rule);
            if (open.count > 2 && !graph_.impossible && !graph_.interrupted) {
                const std::string& name = model_.constraint_names()[i];
                return fmt::format(
                    "takes only all-different, inverse and constraints on one or two variables, "
                    "and '{}' "
                    "has more",
                    name.empty() ? rule.kind() : name);
            }
            checks += spans_[open.index[0]].size * spans_[open.index[1]].size;
        }
        if (checks > budget_.checks) return "would take too long to compile";
        return std::nullopt;
    }

    void apply_given(const Rule& rule) {
        if (rule.is_all_different()) return remove_taken_values(rule.scope());
        if (rule.scope().size() == 1 || rule.tag() == RuleKind::inverse) return;
        const OpenVariables open = open_variables(rule);
        if (open.count < 2) keep_allowed(rule, open.index[0]);  // with none, the constant zero
    }

    void remove_taken_values(const Vars& different) {
        tuple_.clear();
        for (const Var x : different) {
            if (is_given(x.index())) tuple_.push_back(x.from_raw(graph_.given[x.index()]));
        }
        if (tuple_.empty()) return;
        std::ranges::sort(tuple_);
        if (std::ranges::adjacent_find(tuple_) != tuple_.end()) graph_.impossible = true;
        for (const Var x : different) {
            if (is_given(x.index())) continue;
            keep_values(x.index(), [&](Value v) {
                return !std::ranges::binary_search(tuple_, x.from_raw(v));
            });
        }
    }

    // ---- Choices, and which of them clash ----

    void number_choices() {
        graph_.choices.reserve(values_.size());
        graph_.first_choice.reserve(spans_.size() + 1);
        for (int i = 0; i < std::ssize(spans_); ++i) {
            graph_.first_choice.push_back(static_cast<int>(graph_.choices.size()));
            if (is_given(i)) continue;
            ++lanes_;
            for (const Value value : values_of(i)) graph_.choices.push_back({i, value});
        }
        graph_.first_choice.push_back(static_cast<int>(graph_.choices.size()));
        strong_rules_.resize(spans_.size());
    }

    void relate_choices(const Rule& rule) {
        if (rule.is_all_different()) return add_rivals(rule.scope());
        if (rule.tag() == RuleKind::inverse) return add_inverse(rule.scope());
        const OpenVariables open = open_variables(rule);
        if (open.count == 2) add_clashes(rule, open.index[0], open.index[1]);
    }

    /// The choices that would give two of these variables one value are rivals.
    void add_rivals(const Vars& different) {
        int members = 0;
        takers_.clear();
        for (const Var x : different) {
            if (is_given(x.index())) continue;
            ++members;
            const int first = graph_.first_choice[x.index()];
            for (int c = first; c < graph_.first_choice[x.index() + 1]; ++c) {
                takers_.push_back({x.from_raw(graph_.choices[c].value), c});
            }
        }
        if (members < 2) return;
        std::ranges::sort(takers_);
        int values = 1;
        for (std::size_t i = 1; i < takers_.size(); ++i) {
            values += takers_[i].first != takers_[i - 1].first ? 1 : 0;
        }
        if (looks_further_ && values < members) graph_.impossible = true;
        const bool covers =
            looks_further_ && values == members && members > 2 && find_lanes(values);
        Lists& lists = covers ? graph_.covers : graph_.rivals;
        for (std::size_t i = 0; i < takers_.size(); ++i) {
            lists.add(takers_[i].second);
            if (i + 1 == takers_.size() || takers_[i + 1].first != takers_[i].first)
                lists.end_list();
        }
    }

    bool find_lanes(int covers) {
        const bool room = covers <= most_values && lanes_ + covers <= most_lanes;
        if (room) lanes_ += covers;
        if (!room) weaker_than_store_ = true;
        return room;
    }

    /// "This one has the value j" and "the j-th of the other half has the value i" are twins.
    void add_inverse(const Vars& halves) {
        const Value size = std::ssize(halves) / 2;
        for (Value at = 0; at < 2 * size; ++at) {
            const Var x = halves[at];
            int choice = graph_.first_choice[x.index()];
            for (const Value raw : values_of(x.index())) {
                const Value j = x.from_raw(raw);
                const int own = is_given(x.index()) ? certain : choice++;
                const bool in_range = j >= 0 && j < size;
                add_twins(own, in_range ? choice_of(halves[at < size ? size + j : j], at % size)
                                        : absent);
            }
        }
    }

    int choice_of(Var x, Value value) {
        const std::span<Value> values = values_of(x.index());
        const auto found = std::ranges::find(values, x.to_raw(value));
        if (found == values.end()) return absent;
        if (is_given(x.index())) return certain;
        return graph_.first_choice[x.index()] + static_cast<int>(found - values.begin());
    }

    /// Leaves the case of a `certain` second to the call that has the two the other way round.
    void add_twins(int first, int second) {
        if (second == certain) return;
        if (first == certain && second == absent) {
            graph_.impossible = true;
        } else if (first == certain) {
            const int variable = graph_.choices[second].variable;
            for (int c = graph_.first_choice[variable]; c < graph_.first_choice[variable + 1];
                 ++c) {
                if (c != second) graph_.ruled_out.push_back(c);
            }
        } else if (second == absent) {
            graph_.ruled_out.push_back(first);
        } else {
            graph_.twins.emplace_back(first, second);
        }
    }

    using Masks = std::span<const std::uint64_t>;

    /// If no value has more than one partner, as under x + 1 = y, twins say all that there is.
    bool add_as_twins(int first_x, Masks of_x, int first_y, Masks of_y) {
        const auto one_to_one = [](Masks clashes, Masks others) {
            return std::ranges::all_of(
                clashes, [&](auto mask) { return std::popcount(mask) + 1 >= std::ssize(others); });
        };
        if (!one_to_one(of_x, of_y) || !one_to_one(of_y, of_x)) return false;
        const auto pair_up = [&](int first, Masks clashes, int first_other, Masks others) {
            for (const std::uint64_t mask : clashes) {
                const int partner = std::countr_one(mask);
                add_twins(first++, partner < std::ssize(others) ? first_other + partner : absent);
            }
        };
        pair_up(first_x, of_x, first_y, of_y);
        pair_up(first_y, of_y, first_x, of_x);
        return true;
    }

    void add_clashes(const Rule& rule, int x, int y) {
        const int first_x = graph_.first_choice[x];
        const int first_y = graph_.first_choice[y];
        std::array<std::uint64_t, most_values> of_x{};
        std::array<std::uint64_t, most_values> of_y{};
        for (int i = 0; i < graph_.choice_count(x); ++i) {
            for (int j = 0; j < graph_.choice_count(y); ++j) {
                if (allows(rule, graph_.choices[first_x + i], graph_.choices[first_y + j]))
                    continue;
                of_x.at(i) |= std::uint64_t{1} << j;
                of_y.at(j) |= std::uint64_t{1} << i;
            }
        }
        look_at_clock();
        if (looks_further_ && add_as_twins(first_x, Masks(of_x).first(graph_.choice_count(x)),
                                           first_y, Masks(of_y).first(graph_.choice_count(y)))) {
            return;
        }
        int most_clashes = 0;
        const auto note = [&](int choice, int first, std::uint64_t others) {
            if (others != 0) graph_.clashes.push_back({choice, first, others});
            most_clashes = std::max(most_clashes, std::popcount(others));
        };
        for (int i = 0; i < graph_.choice_count(x); ++i) note(first_x + i, first_y, of_x.at(i));
        for (int j = 0; j < graph_.choice_count(y); ++j) note(first_y + j, first_x, of_y.at(j));

        // The store forward checks a lambda too, and nothing beats that on a disequality. On the
        // rest it does more, and along a chain such as a < b < c the gap grows exponentially.
        if (most_clashes > 1 && rule.kind() != "rule") {
            if (++strong_rules_[x] > 1 || ++strong_rules_[y] > 1) weaker_than_store_ = true;
        }
    }

    // In place of a choice's number.
    static constexpr int absent = -1;
    static constexpr int certain = -2;

    struct Span {
        std::size_t start, size;
    };

    const Model& model_;
    const Deadline& deadline_;
    bool looks_further_;  // than forward checking does
    const Budget& budget_;
    ConflictGraph& graph_;

    std::vector<Value> values_;
    std::vector<Span> spans_;  // by variable, into values_
    std::vector<std::uint8_t> is_given_;
    std::vector<int> strong_rules_;  // by variable
    bool weaker_than_store_ = false;
    int lanes_ = 0;
    std::uint64_t visits_ = 0;
    std::vector<Value> tuple_;
    std::vector<std::pair<Value, int>> takers_;  // a value, and a choice that takes it
};

}  // namespace

Misfit read_graph(const Collector& collector, const Budget& budget, ConflictGraph& graph) {
    return ConflictGraphReader(collector, budget, graph).read();
}

}  // namespace bezzel::bit_matrix
