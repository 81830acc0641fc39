#include <bezzel/solvers/symmetry/graph_builder.hpp>

namespace bezzel::symmetry {

namespace {

/// What an edge's description starts with.
enum EdgeKind : Value { to_part, to_number, to_member, to_constant, to_owner, to_atom };

constexpr Value most_categories = 256;

}  // namespace

GraphBuilder::GraphBuilder(const Model& model, std::size_t most_size)
    : model_(model),
      room_(most_size),
      families_(model.variable_count()),
      is_numeric_(model.variable_count()) {
    for (int i = 0; i < model.variable_count(); ++i) {
        std::vector<Value> description{variable};
        for (const auto [min, max] : model.variable(i).domain.intervals())
            description.insert(description.end(), {min, max});
        node(description);
    }
    pin(Var());
}

void GraphBuilder::grow(std::size_t size) {
    if (size > room_) throw TooLarge();
    room_ -= size;
}

int GraphBuilder::colour_of(const std::vector<Value>& description) {
    return colours_.try_emplace(description, static_cast<int>(colours_.size())).first->second;
}

int GraphBuilder::node(const std::vector<Value>& description) {
    grow(1 + description.size() / 8);
    graph_.colours.push_back(colour_of(description));
    graph_.edges.emplace_back();
    return static_cast<int>(graph_.colours.size()) - 1;
}

void GraphBuilder::edge(int from, int to, const std::array<Value, 4>& description) {
    grow(1);
    const int label =
        labels_.try_emplace(description, static_cast<int>(labels_.size())).first->second;
    graph_.edges[from].push_back({2 * label, to});
    graph_.edges[to].push_back({2 * label + 1, from});
}

Var GraphBuilder::constant_if_fixed(Var x) const {
    const Domain& domain = model_.variable(x.index()).domain;
    return domain.min() == domain.max() ? Var(0, x.from_raw(domain.min()), 0) : x;
}

void GraphBuilder::part(int from, int to, Value role) { edge(from, to, {to_part, role}); }

void GraphBuilder::number(int from, Var x, Value role) {
    x = constant_if_fixed(x);
    is_numeric_[x.index()] = true;
    edge(from, x.index(), {to_number, role, x.side % 2, x.offset});
}

/// A bound that parts one value from the others is an equality too.
std::optional<Atom> GraphBuilder::as_equality(Atom atom) const {
    const Domain& domain = model_.variable(atom.index()).domain;
    if (!atom.is_bound()) return domain.contains(atom.value) ? std::optional(atom) : std::nullopt;
    if (domain.size() > most_categories) return std::nullopt;
    const Var x = Var::of_side(atom.side);
    const std::vector<Value> values = domain.seen_through(x).values();
    const auto holding = values.end() - std::ranges::lower_bound(values, atom.value);
    if (holding == 1) return x == values.back();
    if (holding > 0 && holding + 1 == std::ssize(values)) return x != values.front();
    return std::nullopt;
}

void GraphBuilder::statement(int from, Atom atom, Value role) {
    grow(1);
    const std::optional<Atom> equality = as_equality(atom);
    if (!equality) is_numeric_[atom.index()] = true;
    uses_.push_back({from, role, equality.value_or(atom), false});
}

std::optional<Var> GraphBuilder::join(std::span<const Var> vars) {
    Vars open;
    std::ranges::copy_if(vars, std::back_inserter(open),
                         [&](Var x) { return !constant_if_fixed(x).is_constant(); });
    const auto differs = [&](Var x) {
        return x.is_negated() != open[0].is_negated() || x.offset != open[0].offset;
    };
    if (open.empty() || std::ranges::any_of(open, differs)) return std::nullopt;
    for (const Var x : open) families_.union_set(x.index(), open[0].index());
    return open[0];
}

void GraphBuilder::member(int from, Var x, Value role, std::optional<Var> family) {
    x = constant_if_fixed(x);
    if (!family) return number(from, x, role);
    if (!x.is_constant()) return edge(from, x.index(), {to_member, role});
    uses_.push_back({from, role, *family == x.offset, true});
}

void GraphBuilder::pin(Var x) {
    is_numeric_[x.index()] = true;
    graph_.colours[x.index()] = colour_of({pinned, x.index()});
}

/// By the variable that leads the family. Booleans are not worth nodes for their values.
std::vector<bool> GraphBuilder::categorical_families() {
    std::vector<Value> largest(model_.variable_count());
    for (int i = 0; i < model_.variable_count(); ++i) {
        Value& size = largest[families_.find_set(i)];
        size = std::max(size, is_numeric_[i] ? max_value : model_.variable(i).domain.size());
    }
    std::vector<bool> categorical;
    for (const Value size : largest) categorical.push_back(size > 2 && size <= most_categories);
    return categorical;
}

int GraphBuilder::value_node(int family, Value raw) {
    const auto [entry, is_new] = values_.try_emplace({family, raw});
    if (is_new) entry->second = node({value});
    return entry->second;
}

std::optional<ModelGraph> GraphBuilder::finish(const std::vector<int>& capped) && {
    const std::vector<bool> categorical = categorical_families();
    const auto family_of = [&](int index) { return static_cast<int>(families_.find_set(index)); };
    const int capped_family = capped.empty() ? -1 : family_of(capped[0]);
    for (int i = 0; i < model_.variable_count(); ++i) {
        if (!categorical[family_of(i)]) continue;
        if (family_of(i) == capped_family) graph_.capped_variables.push_back(i);
        graph_.colours[i] = colour_of({variable});
        for (const Value raw : model_.variable(i).domain.values()) {
            const int added = graph_.literals[{i, raw}] = node({literal});
            edge(added, i, {to_owner});
            values_.try_emplace({family_of(i), raw});
        }
    }
    if (graph_.capped_variables != capped) return std::nullopt;
    for (auto& [key, added] : values_) added = node({value, key.first == capped_family ? 1 : 0});
    for (const auto& [key, added] : graph_.literals)
        edge(added, value_node(family_of(key.first), key.second), {to_owner});
    for (const auto& [key, added] : values_) {
        if (key.first == capped_family) graph_.capped_values.push_back(added);
    }

    for (const auto& [from, role, atom, is_of_family] : uses_) {
        const int family = family_of(atom.index());
        const Value kind = to_atom + static_cast<Value>(Atom::Op{atom.op});
        if (is_of_family) {
            const bool has_node = categorical[family];
            edge(from, has_node ? value_node(family, atom.value) : 0,
                 {to_constant, role, has_node ? 0 : atom.value});
        } else if (categorical[family]) {
            edge(from, graph_.literals.at({atom.index(), atom.value}), {kind, role});
        } else {
            edge(from, atom.index(), {kind, role, atom.side % 2, atom.value});
        }
    }
    for (std::vector<Edge>& edges : graph_.edges) std::ranges::sort(edges);
    return std::move(graph_);
}

}  // namespace bezzel::symmetry
