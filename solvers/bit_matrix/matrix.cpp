#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include <fmt/core.h>

#include <bezzel/csp/propagation/ordering.hpp>
#include <bezzel/solvers/bit_matrix/matrix.hpp>

namespace bezzel::bit_matrix {

namespace {

Misfit check_question(const Collector& collector, const std::vector<Phase>& phases) {
    if (collector.optimising()) return "does not optimise";
    if (collector.goal() == Goal::one && !collector.model().hints().empty()) {
        return "does not take a starting solution";
    }
    if (collector.options().inference == Inference::arc_consistency) {
        return "forward checks, and does not keep arc consistency";
    }
    for (const Phase& phase : phases) {
        if (phase.order > VarOrder::degree) {
            return "orders variables only by input, mrv, mrv-degree or degree";
        }
        if (phase.values > ValueOrder::max) return "orders values only by min or max";
    }
    return std::nullopt;
}

/// Ties go to the first lane, so an order by degree is only a matter of laying the lanes out.
void sort_by_degree(const Model& model, std::vector<Phase>& phases) {
    std::vector<std::size_t> degree;
    for (Phase& phase : phases) {
        if (phase.order != VarOrder::degree && phase.order != VarOrder::mrv_degree) continue;
        if (degree.empty()) {
            degree.resize(model.variable_count());
            for (const Constraint& constraint : model.constraints()) {
                const Vars& scope = constraint->scope();
                for (const Var x : scope) degree[x.index()] += scope.size() - 1;
            }
        }
        std::ranges::stable_sort(phase.vars, std::greater(),
                                 [&](Var x) { return degree[x.index()]; });
    }
}

/// Gives a lane to each open variable of the phases that is `wanted` and has none yet.
void add_variable_lanes(const std::vector<Phase>& phases, std::vector<bool> wanted,
                        Matrix& matrix) {
    const ConflictGraph& graph = matrix.graph;
    for (const Phase& phase : phases) {
        const std::size_t before = matrix.lanes.size();
        for (const Var x : phase.vars) {
            const int i = x.index();
            if (!wanted[i] || graph.choice_count(i) == 0) continue;
            wanted[i] = false;
            matrix.lanes.push_back({static_cast<int>(matrix.members.size()),
                                    (phase.values == ValueOrder::max) != x.is_negated()});
            for (int c = graph.first_choice[i]; c < graph.first_choice[i + 1]; ++c) {
                matrix.members.push_back(c);
            }
        }
        if (matrix.lanes.size() == before) continue;
        matrix.stages.push_back(
            {static_cast<int>(matrix.lanes.size()),
             phase.order != VarOrder::input && phase.order != VarOrder::degree});
    }
}

void add_lanes(const Collector& collector, const std::vector<Phase>& phases, Matrix& matrix) {
    const Model& model = collector.model();
    const bool projected = model.projection() && collector.goal() != Goal::one;
    std::vector<bool> wanted(model.variable_count(), !projected);
    for (const Var x : model.projection().value_or(Vars())) wanted[x.index()] = true;
    add_variable_lanes(phases, wanted, matrix);
    if (projected) {
        matrix.first_hidden_lane = static_cast<int>(matrix.lanes.size());
        wanted.flip();
        add_variable_lanes(phases, wanted, matrix);
    }
    matrix.open_variables = static_cast<int>(matrix.lanes.size());

    const Lists& covers = matrix.graph.covers;
    for (int i = 0; i < covers.size(); ++i) {
        matrix.lanes.push_back({static_cast<int>(matrix.members.size()), false});
        matrix.members.insert(matrix.members.end(), covers[i].begin(), covers[i].end());
    }
    // Branching on a cover is often better than on any variable, but follows no order of a user's.
    const bool is_free = phases.size() == 1 && phases[0].order == VarOrder::automatic &&
                         collector.options().values == ValueOrder::automatic && !projected;
    if (matrix.stages.size() == 1 && matrix.stages[0].fewest_first &&
        (covers.size() == 0 || is_free)) {
        matrix.stages.clear();
    }
}

std::span<const int> members_of(const Matrix& matrix, std::size_t lane) {
    const bool is_last = lane + 1 == matrix.lanes.size();
    return {matrix.members.begin() + matrix.lanes[lane].first,
            is_last ? matrix.members.end() : matrix.members.begin() + matrix.lanes[lane + 1].first};
}

void merge_twins(Matrix& matrix) {
    const ConflictGraph& graph = matrix.graph;
    std::vector<int>& eldest = matrix.eldest;
    eldest.resize(graph.choices.size());
    std::iota(eldest.begin(), eldest.end(), 0);
    const auto find = [&](int choice) {
        while (eldest[choice] != choice) choice = eldest[choice] = eldest[eldest[choice]];
        return choice;
    };
    for (const auto& [a, b] : graph.twins) {
        const auto [elder, younger] = std::minmax({find(a), find(b)});
        eldest[younger] = elder;
    }
    matrix.next_twin.assign(eldest.size(), -1);
    matrix.settles.assign(eldest.size(), 1);
    for (int choice = 0; choice < std::ssize(eldest); ++choice) {
        const int own = eldest[choice] = find(choice);
        if (own == choice) continue;
        matrix.next_twin[choice] = std::exchange(matrix.next_twin[own], choice);
        ++matrix.settles[own];
    }
    for (int& member : matrix.members) member = eldest[member];
}

void index_places(Matrix& matrix) {
    std::vector<int>& ends = matrix.first_place;  // counted down, they become the starts
    ends.resize(matrix.graph.choices.size() + 1);
    for (const int choice : matrix.members) ++ends[choice];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    matrix.places.resize(matrix.members.size());
    for (std::size_t lane = 0; lane < matrix.lanes.size(); ++lane) {
        int place = static_cast<int>(lane) * most_values;
        for (const int choice : members_of(matrix, lane)) matrix.places[--ends[choice]] = place++;
    }
}

template <class Word>
class RowFiller {
public:
    RowFiller(Matrix& matrix, const Deadline& deadline)
        : matrix_(matrix),
          graph_(matrix.graph),
          deadline_(deadline),
          root_(row(matrix.root_row())) {}

    void fill() {
        const std::size_t words = matrix_.row_bytes() / sizeof(Word);
        std::fill_n(row(0), (matrix_.neutral_row() + 1) * words, all_ones);
        std::fill_n(root_, words, 0);
        bool any_full = false;
        for (std::size_t lane = 0; lane < matrix_.lanes.size(); ++lane) {
            const std::span<const int> members = members_of(matrix_, lane);
            root_[lane] = all_ones >> (std::numeric_limits<Word>::digits - members.size());
            any_full = any_full || root_[lane] == all_ones;
        }
        // With neither covers nor twins, a choice has no place outside its variable's lane.
        const bool lanes_overlap = graph_.covers.size() > 0 || !graph_.twins.empty();
        for (std::size_t lane = 0; lanes_overlap && lane < matrix_.lanes.size(); ++lane) {
            make_rivals(members_of(matrix_, lane));
        }
        for (int i = 0; i < graph_.rivals.size(); ++i) make_rivals(graph_.rivals[i]);
        for (const auto& [choice, first, others] : graph_.clashes) {
            for (std::uint64_t rest = others; rest != 0; rest &= rest - 1) {
                const int other = first + std::countr_zero(rest);
                const bool are_twins = row_of(other) == row_of(choice);
                matrix_.rule_out(are_twins ? root_ : row_of(choice), other);
            }
        }
        for (const int choice : graph_.ruled_out) matrix_.rule_out(root_, choice);
        for (int choice = 0; choice < std::ssize(graph_.choices); ++choice) {
            if (matrix_.eldest[choice] == choice) close_own_lanes(choice, any_full);
        }
    }

private:
    static constexpr Word all_ones = std::numeric_limits<Word>::max();

    [[nodiscard]] Word* row(std::size_t index) const {
        return matrix_.rows.template row<Word>(index);
    }

    [[nodiscard]] Word* row_of(int choice) const { return row(matrix_.eldest[choice]); }

    /// Each member rules itself out too, which is harmless: that is in lanes that it closes.
    void make_rivals(std::span<const int> members) {
        if (members.size() < 2 || graph_.interrupted) return;
        if ((effort_ += members.size() * members.size()) > 100'000) {
            effort_ = 0;
            graph_.interrupted = deadline_.passed();
        }
        rows_.clear();
        for (const int choice : members) {
            if (std::ranges::count(rows_, row_of(choice)) > 0)
                matrix_.rule_out(root_, choice);  // its own rival
            rows_.push_back(row_of(choice));
        }
        for (const int rival : members) {
            for (const int place : matrix_.places_of(rival)) {
                const auto others = static_cast<Word>(~(Word{1} << bit_of(place)));
                for (Word* each : rows_) each[lane_of(place)] &= others;
            }
        }
    }

    /// Spare bits keep other lanes of the row above zero. Where a lane has none to spare, a choice
    /// that empties it would seem to close it, so that choice is ruled out from the start.
    void close_own_lanes(int choice, bool any_full) {
        Word* own = row(choice);
        if (any_full) {
            for (const int place : matrix_.places_of(choice)) own[lane_of(place)] = all_ones;
            if (std::count(own, own + matrix_.lanes.size(), 0) > 0) matrix_.rule_out(root_, choice);
        }
        for (const int place : matrix_.places_of(choice)) own[lane_of(place)] = 0;
    }

    Matrix& matrix_;
    ConflictGraph& graph_;
    const Deadline& deadline_;
    Word* root_;
    std::vector<Word*> rows_;
    std::size_t effort_ = 0;
};

}  // namespace

Misfit compile(const Collector& collector, const Budget& budget, Matrix& matrix) {
    std::vector<Phase> phases =
        phases_for(collector.model(), collector.options(), VarOrder::automatic);
    if (auto misfit = check_question(collector, phases)) return misfit;
    if (auto misfit = read_graph(collector, budget, matrix.graph)) return misfit;
    if (matrix.graph.impossible || matrix.graph.interrupted) return std::nullopt;

    sort_by_degree(collector.model(), phases);
    add_lanes(collector, phases, matrix);
    merge_twins(matrix);
    index_places(matrix);
    matrix.only_counts = collector.goal() == Goal::count;
    for (std::size_t lane = 0; lane < matrix.lanes.size(); ++lane) {
        while (std::ssize(members_of(matrix, lane)) > 8 * matrix.word_bytes) matrix.word_bytes *= 2;
    }
    const std::size_t rows = matrix.neutral_row() + 1;
    if (rows * matrix.row_bytes() > budget.bytes) {
        return fmt::format("would need {} MB for this model, and its limit is {}",
                           rows * matrix.row_bytes() >> 20, budget.bytes >> 20);
    }
    matrix.rows = Rows(rows, matrix.row_bytes());
    matrix.with_word(
        [&]<class Word>(Word) { RowFiller<Word>(matrix, collector.deadline()).fill(); });
    return std::nullopt;
}

}  // namespace bezzel::bit_matrix
