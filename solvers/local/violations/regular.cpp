// The violation of regular: the fewest symbols that must change for the word to be accepted.
//
// For each position and state, two tables have the fewest changes on the way there and on the way
// on. So only the positions from the first edit to the last are read again.

#include <array>

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

/// An automaton whose states are numbered as a breadth-first search meets them. The states that
/// can be reached at one position then lie close together, even if each position has its own.
struct LayeredAutomaton {
    struct Layer {
        int first, end;      ///< All its states are among these.
        std::size_t offset;  ///< Of its row, in a table for all layers.
    };

    LayeredAutomaton(const Automaton& automaton, std::size_t length) {
        std::map<int, int> numbers{{automaton.start, 0}};
        std::vector<int> states{automaton.start};
        for (int from = 0; from < std::ssize(states); ++from) {
            starts.push_back(transitions.size());
            const std::vector<Automaton::Transition>& all = automaton.transitions;
            for (auto way =
                     std::ranges::lower_bound(all, states[from], {}, &Automaton::Transition::from);
                 way != all.end() && way->from == states[from]; ++way) {
                const auto [entry, is_new] = numbers.try_emplace(way->to, states.size());
                if (is_new) states.push_back(way->to);
                transitions.push_back({from, way->symbol, entry->second});
            }
        }
        starts.push_back(transitions.size());
        accepts.resize(states.size());
        for (const int state : automaton.accepting) {
            if (numbers.contains(state)) accepts[numbers[state]] = true;
        }
        layers.push_back({0, 1, 0});
        while (layers.size() <= length) {
            const Layer last = layers.back();
            Layer next{static_cast<int>(states.size()), 0, last.offset + last.end - last.first};
            for (const auto& [from, symbol, to] : leaving(last.first, last.end))
                next = {std::min(next.first, to), std::max(next.end, to + 1), next.offset};
            layers.push_back({std::min(next.first, next.end), next.end, next.offset});
        }
    }

    [[nodiscard]] std::span<const Automaton::Transition> leaving(int first, int end) const {
        return std::span(transitions).subspan(starts[first], starts[end] - starts[first]);
    }

    std::vector<Automaton::Transition> transitions;
    std::vector<std::size_t> starts;  ///< By state: where its transitions begin.
    std::vector<bool> accepts;
    std::vector<Layer> layers;  ///< Before each position, and after the last.
};

class DistanceToAWord final : public Violation {
public:
    DistanceToAWord(const Automaton& automaton, Tuple values)
        : Violation(values),
          automaton_(automaton, values.size()),
          hopeless_(static_cast<int>(values.size()) + 1),
          backward_from_(values.size()) {
        const Layer& last = automaton_.layers.back();
        forward_.resize(last.offset + last.end - last.first);
        backward_ = forward_;
        for (int state = last.first; state < last.end; ++state)
            row(backward_, values.size())[state - last.first] =
                automaton_.accepts[state] ? 0 : hopeless_;
    }

    Value amount() override {
        const auto [first, end] = edited_span();
        for (; forward_to_ < first; ++forward_to_)
            step_forward(forward_to_, row(forward_, forward_to_), row(forward_, forward_to_ + 1));
        extend_backward(end);
        Row there = row(forward_, first);
        for (std::size_t position = first; position < end; ++position) {
            std::vector<int>& next = scratch_[position % 2];
            next.resize(row(forward_, position + 1).size());
            step_forward(position, std::exchange(there, next), next);
        }
        int fewest = hopeless_;
        const Row onward = row(backward_, end);
        for (std::size_t i = 0; i < there.size(); ++i)
            fewest = std::min(fewest, there[i] + onward[i]);
        return fewest;
    }

    /// One of the changes that make a nearest word, which is drawn at random.
    std::optional<Remedy> remedy(Random& random) override {
        const std::size_t end = edits_.empty() ? 0 : edited_span().second;
        backward_from_ = std::max(backward_from_, end);
        extend_backward(0);
        backward_from_ = end;
        if (backward_[0] == hopeless_) return std::nullopt;
        std::optional<Remedy> found;
        int state = 0, changes = 0;
        for (std::size_t position = 0; position < values_.size(); ++position) {
            const int left = row(backward_, position)[state - automaton_.layers[position].first];
            const auto ways = automaton_.leaving(state, state + 1);
            const Automaton::Transition way = ways[*any_of(ways.size(), random, [&](std::size_t i) {
                return changes_by(position, ways[i]) == left;
            })];
            if (way.symbol != values_[position] && random.below(++changes) == 0)
                found = {position, way.symbol};
            state = way.to;
        }
        return found;
    }

private:
    using Layer = LayeredAutomaton::Layer;
    using Row = std::span<int>;  // by state of a layer

    Row row(std::vector<int>& table, std::size_t position) const {
        const Layer& layer = automaton_.layers[position];
        return Row(table).subspan(layer.offset, layer.end - layer.first);
    }
    std::span<const Automaton::Transition> ways_at(std::size_t position) {
        const Layer& layer = automaton_.layers[position];
        const auto ways = automaton_.leaving(layer.first, layer.end);
        effort_ += 8 + ways.size();
        return ways;
    }
    /// The first edited position, and the one after the last. Without edits, any empty span.
    [[nodiscard]] std::pair<std::size_t, std::size_t> edited_span() const {
        if (edits_.empty()) return {forward_to_, forward_to_};
        const auto [first, last] = std::ranges::minmax(edits_, {}, &Edit::position);
        return {first.position, last.position + 1};
    }

    void step_forward(std::size_t position, Row from, Row to) {
        const int first = automaton_.layers[position].first;
        const int next_first = automaton_.layers[position + 1].first;
        std::ranges::fill(to, hopeless_);
        for (const Automaton::Transition& way : ways_at(position)) {
            int& fewest = to[way.to - next_first];
            fewest = std::min(fewest,
                              from[way.from - first] + (way.symbol == values_[position] ? 0 : 1));
        }
    }
    /// The fewest from this position on, if it takes this transition.
    int changes_by(std::size_t position, const Automaton::Transition& way) {
        return row(backward_, position + 1)[way.to - automaton_.layers[position + 1].first] +
               (way.symbol == values_[position] ? 0 : 1);
    }
    void extend_backward(std::size_t to) {
        while (backward_from_ > to) {
            const std::size_t position = --backward_from_;
            const Row fewest = row(backward_, position);
            const int first = automaton_.layers[position].first;
            std::ranges::fill(fewest, hopeless_);
            for (const Automaton::Transition& way : ways_at(position))
                fewest[way.from - first] =
                    std::min(fewest[way.from - first], changes_by(position, way));
        }
    }

    void rebase() override {
        const auto [first, end] = edited_span();
        forward_to_ = std::min(forward_to_, first);
        backward_from_ = std::max(backward_from_, end);
    }

    LayeredAutomaton automaton_;
    int hopeless_;
    std::vector<int> forward_, backward_;
    std::size_t forward_to_ = 0, backward_from_;  // their rows that are right for the last commit
    std::array<std::vector<int>, 2> scratch_;
};

}  // namespace

std::unique_ptr<Violation> violation_of(const Automaton& automaton, Tuple word) {
    return std::make_unique<DistanceToAWord>(automaton, word);
}

}  // namespace bezzel::local
