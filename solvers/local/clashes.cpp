#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/local/clashes.hpp>

namespace bezzel::local {

namespace {

/// Whether the rule says that the underlying variables of its scope all differ, and no more.
bool is_clash(const Rule& rule, const Model& model) {
    const auto* row = rule.get_if<LinearFields>();
    if (row != nullptr ? row->relation != Relation::not_equal : !rule.is_all_different())
        return false;
    const Vars& scope = rule.scope();
    const auto is_open = [&](Var x) { return model.variable(x.index()).domain.size() > 1; };
    if (scope.size() < 2 || !std::ranges::all_of(scope, is_open)) return false;
    if (row == nullptr) {
        return std::ranges::all_of(scope, [&](Var x) {
            return x.offset == scope[0].offset && x.is_negated() == scope[0].is_negated();
        });
    }
    Wide slope = 0, constant = 0;
    for (std::size_t i = 0; i < scope.size(); ++i) {
        slope += scope[i].is_negated() ? -row->coefficients[i] : row->coefficients[i];
        constant += Wide{row->coefficients[i]} * scope[i].offset;
    }
    return scope.size() == 2 && row->coefficients[0] != 0 && slope == 0 && constant == row->bound;
}

}  // namespace

std::optional<ClashGraph> clash_graph_of(const Model& model, const Deadline& deadline) {
    constexpr std::size_t most_unfolded = 10'000'000;  // pairs, from large all_different
    constexpr std::size_t side_places = 4;  // for one in a clash: a count of each colour has many
    std::vector<bool> is_taken, is_vertex(model.variable_count());
    std::size_t in_clashes = 0, in_others = 0, pairs = 0;
    for (const Constraint& constraint : model.constraints()) {
        const std::size_t size = constraint->scope().size();
        is_taken.push_back(is_clash(*constraint, model));
        (is_taken.back() ? in_clashes : in_others) += size;
        if (!is_taken.back()) continue;
        pairs += size * (size - 1) / 2;
        for (const Var x : constraint->scope()) is_vertex[x.index()] = true;
    }
    // One all_different alone is a permutation, whose moves are swaps.
    const std::size_t vertices = std::ranges::count(is_vertex, true);
    if (in_clashes < std::max(in_others / side_places, 2 * vertices) || pairs == 0 ||
        pairs > in_clashes + most_unfolded)
        return std::nullopt;

    Model others = model.restricted([&](std::size_t i) { return !is_taken[i]; });
    if (model.objective()) others.set_objective(*model.objective());
    std::shared_ptr<const Graph> rest = graph_of(others, deadline, is_vertex);
    if (!rest) return std::nullopt;
    std::vector<int> input_of(model.variable_count(), -1);
    for (int input = 0; input < rest->limit(); ++input)
        input_of[rest->inputs[input].variable] = input;

    std::vector<std::pair<int, int>> edges;
    for (std::size_t i = 0; i < is_taken.size(); ++i) {
        const Vars& scope = model.constraints()[i]->scope();
        for (auto x = scope.begin(); is_taken[i] && x != scope.end(); ++x) {
            for (auto y = scope.begin(); y != x; ++y) {
                const int a = input_of[x->index()], b = input_of[y->index()];
                if (a < 0 || b < 0 || a == b) return std::nullopt;  // as for part of a choice
                edges.emplace_back(a, b);
            }
        }
    }
    graphs::Graph graph(rest->limit(), edges);
    return ClashGraph{std::make_shared<const Wiring>(std::move(rest)), std::move(graph), pairs};
}

ClashTable::ClashTable(graphs::Graph graph, int colors)
    : graph_(std::move(graph)),
      colors_(colors),
      color_of_(graph_.size(), blank),
      nearby_(place(graph_.size(), 0)),
      colors_left_(graph_.size(), colors),
      place_among_clashing_(graph_.size(), -1) {}

void ClashTable::bar_taken_colors() {
    std::vector<int> forced;
    for (int vertex = 0; vertex < graph_.size(); ++vertex) {
        if (colors_left_[vertex] == 1) forced.push_back(vertex);
    }
    while (!forced.empty()) {
        const int vertex = forced.back();
        forced.pop_back();
        const std::span<const int> row = nearby(vertex);
        const auto color = static_cast<int>(std::ranges::min_element(row) - row.begin());
        for (const int other : graph_.neighbours(vertex)) {
            if (colors_left_[other] == 1 || is_barred(other, color)) continue;
            bar(other, color);
            if (colors_left_[other] == 1) forced.push_back(other);
        }
    }
}

void ClashTable::recolor(int vertex, int color) {
    const int old = std::exchange(color_of_[vertex], color);
    clashes_ += nearby(vertex)[color] - (old == blank ? 0 : nearby(vertex)[old]);
    for (const int other : graph_.neighbours(vertex)) {
        if (old != blank) --nearby_[place(other, old)];
        ++nearby_[place(other, color)];
        if (color_of_[other] == color || (color_of_[other] == old && old != blank)) file(other);
    }
    file(vertex);
}

void ClashTable::file(int vertex) {
    int& listed = place_among_clashing_[vertex];
    if ((nearby(vertex)[color_of_[vertex]] > 0) == (listed >= 0)) return;
    if (listed < 0) {
        listed = static_cast<int>(clashing_.size());
        return clashing_.push_back(vertex);
    }
    place_among_clashing_[clashing_.back()] = listed;
    clashing_[listed] = clashing_.back();
    clashing_.pop_back();
    listed = -1;
}

}  // namespace bezzel::local
