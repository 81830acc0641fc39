#include <cmath>
#include <numeric>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/pricing/layout.hpp>
#include <bezzel/solvers/pricing/partition.hpp>
#include <bezzel/solvers/pricing/product.hpp>
#include <bezzel/solvers/pricing/subjects.hpp>
#include <bezzel/solvers/pricing/windows.hpp>

namespace bezzel::pricing {

Shares::Shares(int lists, const std::vector<std::pair<int, Share>>& entries)
    : starts_(lists + 2), shares_(entries.size()) {
    for (const auto& entry : entries) ++starts_[entry.first + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [list, share] : entries) shares_[starts_[list + 1]++] = share;
}

namespace {

using Entries = std::vector<std::pair<int, Share>>;

class Assembler {
public:
    Assembler(Problem& problem, const Deadline& deadline)
        : made_(problem),
          graph_(problem.reading.expressions),
          poll_(deadline),
          values_(graph_.size()),
          windows_(graph_, values_),
          products_(problem, poll_),
          places_(graph_.cells()) {}

    /// With a `layout`, it stops if it finds a better one, and writes it there.
    bool run(const Model& model, Layout* layout) {
        const std::vector<Subject> subjects = gather_subjects(made_.reading, values_, poll_);
        std::vector<int> row_of = rows_by_groups(model, made_.reading, subjects);
        const bool is_given = !row_of.empty();
        if (!is_given) row_of = rows_by_links(made_.reading, subjects, poll_);
        lay_out(row_of);
        std::vector<int> sizes;
        for (const Row& row : made_.rows) sizes.push_back(row.size());
        if (!is_given && !are_long_rows(sizes, 0.5)) return false;
        if (layout != nullptr && !(*layout = better_layout(graph_, subjects, row_of)).empty())
            return false;
        std::vector<std::vector<const Subject*>> within(made_.rows.size());
        for (const Subject& one : subjects) {
            const int row = places_[one.cells[0]].row;
            if (std::ranges::all_of(one.cells,
                                    [&](int cell) { return places_[cell].row == row; })) {
                within[row].push_back(&one);
            } else if (!add_tie(one)) {
                add_sides(one);
            }
        }
        if (!is_mostly_read(subjects) || (!is_given && made_.ties.empty())) return false;
        for (std::size_t row = 0; row < within.size(); ++row) {
            if (!add_rules(made_.rows[row], within[row])) return false;
        }
        finish();
        return is_mostly_read(subjects);
    }

private:
    struct Place {
        int row, position;
    };
    /// The rules about one subject, as parts of a row's automaton.
    struct Pattern {
        const Subject* subject;
        std::vector<Factor> factors;
        double constant = 0;
        double breadth = 0;  // how much it is likely to widen the product
    };

    void lay_out(const std::vector<int>& row_of) {
        std::vector<int> number(row_of.size(), -1);
        for (int cell = 0; cell < graph_.cells(); ++cell) {
            if (number[row_of[cell]] < 0) {
                number[row_of[cell]] = static_cast<int>(made_.rows.size());
                made_.rows.emplace_back().first_slot.push_back(0);
            }
            Row& row = made_.rows[number[row_of[cell]]];
            places_[cell] = {number[row_of[cell]], row.size()};
            row.cells.push_back(cell);
            row.first_slot.push_back(row.first_slot.back() + graph_.symbols(cell));
            const std::vector<double> costs = std::move(made_.reading.costs[cell]);
            row.costs.insert(row.costs.end(), costs.begin(), costs.end());
        }
        tie_entries_.resize(made_.rows.size());
    }

    [[nodiscard]] bool is_mostly_read(const std::vector<Subject>& subjects) const {
        constexpr std::size_t a_few = 8;
        return made_.sides.size() <= a_few + subjects.size() / 3 &&
               made_.reading.unread <= a_few + subjects.size() / 50;
    }

    /// Whether its amounts and their sums fit an int, with room to spare.
    [[nodiscard]] bool is_small_total(const Subject& subject) const {
        constexpr Value widest = 1 << 28;
        Wide width = 0;
        for (const Operand& part : subject.operands)
            width += graph_.range({part}).max - graph_.range({part}).min;
        const Interval range = graph_[subject.base].range;
        return subject.penalty && width <= widest && range.min >= -widest && range.max <= widest;
    }

    /// Notes what each symbol adds to a total beyond `least`, and returns the largest such amount.
    int add_shares(const Operand& part, Value least, int total, Entries& entries) {
        const auto [number, position] = places_[part.node];
        const Row& row = made_.rows[number];
        const std::vector<Value>& table = graph_.table(part.table);
        int largest = 0;
        for (int symbol = 0; symbol < std::ssize(table); ++symbol) {
            const auto amount = static_cast<int>(part.coefficient * table[symbol] - least);
            if (amount == 0 || std::isinf(row.costs[row.slot(position, symbol)])) continue;
            entries.push_back({row.slot(position, symbol), {total, amount}});
            largest = std::max(largest, std::abs(amount));
        }
        return largest;
    }

    void note_costs(const Penalty& penalty, double unit) {
        made_.has_exact_cost = made_.has_exact_cost && penalty.is_exact;
        for (const Penalty::Corner& corner : penalty.corners)
            made_.reading.magnitude += std::abs(corner.cost);
        // The steepest slope of a square says little about the costs near its least.
        const Penalty::Corner* least = &penalty.cheapest(0);
        const auto rise_at = [&](Value total) { return penalty.cost(total) - least->cost; };
        const auto step = static_cast<Value>(unit);
        Value last = least->total;
        if (least->slope == 0 && least != &penalty.corners.back()) last = least[1].total;
        note_cost(std::max(rise_at(least->total - step), rise_at(last + step)));
    }
    void note_cost(double change) { made_.scale = std::max(made_.scale, std::abs(change)); }

    bool add_tie(const Subject& subject) {
        const auto is_cell = [&](const Operand& part) { return graph_.is_cell(part.node); };
        if (!is_small_total(subject) || !std::ranges::all_of(subject.operands, is_cell))
            return false;
        double amounts = 0, parts = 0;
        for (const Operand& part : subject.operands) {
            const int largest = add_shares(part, 0, static_cast<int>(made_.ties.size()),
                                           tie_entries_[places_[part.node].row]);
            amounts += largest;
            parts += largest > 0 ? 1 : 0;
        }
        made_.ties.push_back(
            {*subject.penalty, graph_[subject.base].range, parts > 0 ? amounts / parts : 1});
        note_costs(*subject.penalty, made_.ties.back().unit);
        return true;
    }

    void add_sides(const Subject& subject) {
        for (const Root& root : subject.roots) {
            const int number = static_cast<int>(made_.sides.size());
            Side& side = made_.sides.emplace_back(Side{root, graph_.cone(root.node), 0});
            side.size = side.cone.size();
            poll_.tick(side.size);
            std::erase_if(side.cone, [&](int node) { return graph_.is_cell(node); });
            for (const int cell : subject.cells) {
                auto& sides = made_.rows[places_[cell].row].sides;
                if (sides.empty() || sides.back().first != number) sides.push_back({number, {}});
                sides.back().second.push_back(places_[cell].position);
            }
            note_cost(static_cast<double>(root.weight));
        }
    }

    /// None for a total that is better counted: one that would multiply the states.
    std::optional<Pattern> pattern_of(const Subject& subject) {
        constexpr std::size_t few_cells = 3, longest_clause = 16;
        const bool may_be_wide =
            !subject.penalty || subject.slides || subject.cells.size() <= few_cells;
        if (!may_be_wide && subject.cells.size() > longest_clause) return std::nullopt;
        Pattern pattern{&subject};
        for (const Root& root : subject.roots) {
            std::optional<Diagram> diagram = windows_.diagram_of(root);
            const int width = diagram ? graph_.layers().width(*diagram) : 0;
            if (!diagram || (!may_be_wide && width > 2)) return std::nullopt;
            if (!root.allowed)
                pattern.constant +=
                    static_cast<double>(graph_.layers().scale(*diagram, root.weight));
            pattern.factors.push_back({*std::move(diagram)});
            // One that slides is under way in as many copies as it has cells, and any other stays
            // in the way of the cells that it passes over.
            const int span =
                places_[subject.cells.back()].position - places_[subject.cells[0]].position;
            const int copies =
                subject.slides ? span : span + 2 - static_cast<int>(subject.cells.size());
            pattern.breadth = std::max(pattern.breadth, std::log2(std::max(width, 2)) * copies);
        }
        return pattern;
    }

    /// The parts of the counter that read several cells become factors of the automaton.
    bool add_counter(Row& row, const Subject& subject) {
        if (!is_small_total(subject)) return false;
        const int number = static_cast<int>(row.counters.size());
        Value origin = 0;
        std::vector<Factor> factors;
        for (const Operand& part : subject.operands) {
            if (graph_.is_cell(part.node)) continue;
            std::optional<Diagram> diagram = windows_.diagram_of({part.node});
            if (!diagram) return false;
            origin += graph_.layers().scale(*diagram, part.coefficient);
            factors.push_back({*std::move(diagram), number});
        }
        std::vector<int> room(row.size());
        for (const Operand& part : subject.operands) {
            if (!graph_.is_cell(part.node)) continue;
            const Value least = graph_.range({part}).min;
            origin += least;
            room[places_[part.node].position] += add_shares(part, least, number, count_entries_);
        }
        for (const auto& [diagram, counter] : factors) {
            for (std::size_t i = 0; i < diagram.cells.size(); ++i) {
                room[places_[diagram.cells[i]].position] +=
                    static_cast<int>(graph_.layers().range(diagram.layers[i]).max);
            }
        }
        Counter counter{.penalty = *subject.penalty, .has_states = !factors.empty()};
        counter.penalty.count_from(origin);
        for (int position = 0; position < row.size(); ++position) {
            if (room[position] == 0) continue;
            room_entries_.push_back({position, {number, room[position]}});
            counter.most += room[position];
            counter.largest = std::max(counter.largest, room[position]);
            if (counter.cells++ == 0) counter.first = position;
            counter.last = position;
        }
        note_costs(counter.penalty, counter.largest);
        row.counters.push_back(std::move(counter));
        counted_.insert(counted_.end(), factors.begin(), factors.end());
        return true;
    }

    /// While the automaton would be too large, the broadest patterns become counters or side rules.
    bool add_rules(Row& row, const std::vector<const Subject*>& subjects) {
        counted_.clear(), count_entries_.clear(), room_entries_.clear();
        const auto leave_out = [&](const Subject& subject) {
            if (!add_counter(row, subject)) add_sides(subject);
        };
        std::vector<Pattern> patterns;
        for (const Subject* subject : subjects) {
            poll_.tick(DeadlinePoll::per_rule * subject->cells.size());
            std::optional<Pattern> pattern = pattern_of(*subject);
            pattern ? patterns.push_back(*std::move(pattern)) : leave_out(*subject);
        }
        std::ranges::stable_sort(patterns, {}, &Pattern::breadth);
        while (!products_.multiply(factors_of(patterns), row)) {
            if (patterns.empty()) return false;
            const double too_broad = 0.75 * patterns.back().breadth;
            for (; !patterns.empty() && patterns.back().breadth >= too_broad; patterns.pop_back())
                leave_out(*patterns.back().subject);
        }
        for (const Pattern& pattern : patterns) {
            made_.reading.add_constant(pattern.constant);
            for (const Root& root : pattern.subject->roots)
                note_cost(static_cast<double>(root.weight));
        }
        row.counts = Shares(row.first_slot.back(), count_entries_);
        row.room = Shares(row.size(), room_entries_);
        return true;
    }

    [[nodiscard]] std::vector<const Factor*> factors_of(
        const std::vector<Pattern>& patterns) const {
        std::vector<const Factor*> factors;
        for (const Factor& factor : counted_) factors.push_back(&factor);
        for (const Pattern& pattern : patterns) {
            for (const Factor& factor : pattern.factors) factors.push_back(&factor);
        }
        return factors;
    }

    /// Each cell's cheapest symbol comes to cost nothing, so that floats hold the differences.
    void finish() {
        for (std::size_t number = 0; number < made_.rows.size(); ++number) {
            Row& row = made_.rows[number];
            row.ties = Shares(row.first_slot.back(), std::exchange(tie_entries_[number], {}));
            for (int position = 0; position < row.size(); ++position) {
                const auto costs = std::span(row.costs).subspan(row.first_slot[position],
                                                                row.stages[position]->symbols);
                const double least = *std::ranges::min_element(costs);
                if (std::isinf(least)) throw Error("a cell has no symbol left");
                made_.reading.add_constant(least);
                for (double& cost : costs) {
                    if (!std::isinf(cost)) note_cost(cost -= least);
                }
            }
        }
        made_.has_exact_cost =
            made_.has_exact_cost && made_.reading.has_whole_cost && graph_.is_total();
    }

    Problem& made_;
    Expressions& graph_;
    DeadlinePoll poll_;
    std::vector<Value> values_;
    Windows windows_;
    Products products_;
    std::vector<Place> places_;         // by cell
    std::vector<Entries> tie_entries_;  // by row
    // Of the row at hand.
    std::vector<Factor> counted_;
    Entries count_entries_, room_entries_;
};

}  // namespace

std::unique_ptr<Problem> problem_of(const Model& model, const Deadline& deadline) {
    try {
        const Roles roles(model, deadline);
        Layout layout;
        const auto attempt = [&](Layout* better) {
            auto problem = std::make_unique<Problem>();
            read_model(model, roles, layout, deadline, problem->reading);
            const bool is_made = problem->reading.expressions.cells() > 0 &&
                                 Assembler(*problem, deadline).run(model, better);
            return is_made ? std::move(problem) : nullptr;
        };
        std::unique_ptr<Problem> problem = attempt(&layout);
        return layout.empty() ? std::move(problem) : attempt(nullptr);
    } catch (const Error&) {
        return nullptr;
    } catch (const DeadlinePoll::Expired&) {
        return nullptr;
    }
}

}  // namespace bezzel::pricing
