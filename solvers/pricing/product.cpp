#include <numeric>
#include <set>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/pricing/product.hpp>

namespace bezzel::pricing {

namespace {

constexpr int most_product_states = 2048;

std::vector<std::vector<int>> classes_of(const Stage& stage, int states) {
    std::vector<std::vector<int>> classes;
    Interner<Arc> columns;
    for (int symbol = 0; symbol < stage.symbols; ++symbol) {
        std::vector<Arc> column;
        for (int state = 0; state < states; ++state) column.push_back(stage.arc(state, symbol));
        const int number = columns.number_of(column);
        classes.resize(columns.size());
        classes[number].push_back(symbol);
    }
    return classes;
}

/// What may follow one shift mostly includes what may follow a later one, so the table's row for
/// one state can build on that of another.
void nest_states(Stage& stage) {
    std::ranges::stable_sort(stage.states, {},
                             [](const Stage::State& one) { return one.more.size(); });
    const auto has = [&](const Stage::State& state, const Stage::Exit& exit) {
        const Arc& arc = stage.arc(state.number, stage.classes[exit.symbol_class][0]);
        return arc.next == exit.next && arc.label == exit.effect;
    };
    // From the last back, so that a base still lists all its exits.
    for (auto state = stage.states.rbegin(); state != stage.states.rend(); ++state) {
        const auto base =
            std::find_if(state + 1, stage.states.rend(), [&](const Stage::State& other) {
                return std::ranges::all_of(other.more,
                                           [&](const auto& exit) { return has(*state, exit); });
            });
        if (base == stage.states.rend() || base->more.size() < 2) continue;
        state->base = base->number;
        std::erase_if(state->more, [&](const Stage::Exit& exit) { return has(*base, exit); });
    }
}

}  // namespace

/// The key has the cost, and then each counter with its amount.
int Products::effect_of(const std::vector<Value>& key) {
    const int number = effects_.number_of(key);
    if (number < std::ssize(problem_.effects)) return number;
    Effect& effect = problem_.effects.emplace_back(Effect{static_cast<double>(key[0])});
    for (std::size_t i = 1; i < key.size(); i += 2)
        effect.counts.push_back({static_cast<int>(key[i]), static_cast<int>(key[i + 1])});
    return number;
}

Products::Made Products::make_layer(int states, const std::vector<Reader>& readers, int symbols) {
    const std::vector<int>& before = state_lists_[states];
    const std::size_t width = (before.size() - 1) / before[0];
    std::map<std::vector<int>, int> reached;
    std::vector<Arc> arcs(static_cast<std::size_t>(before[0]) * symbols);
    std::vector<int> next;
    std::vector<Value> effect;
    for (std::size_t i = 0; i < arcs.size(); ++i) {
        poll_.tick(readers.size());
        auto own = before.begin() + static_cast<std::ptrdiff_t>(1 + i / symbols * width);
        next.clear();
        effect.assign(1, 0);
        const bool leads_on = std::ranges::all_of(readers, [&](const Reader& reader) {
            Arc arc{reader.start == no_state ? *own++ : reader.start};
            if (reader.layer >= 0) arc = layers_.arcs(reader.layer, arc.next)[i % symbols];
            if (reader.ends == 0) next.push_back(static_cast<int>(arc.next));
            if (reader.counter < 0) effect[0] = checked(effect[0] + arc.label);
            if (reader.counter >= 0 && arc.label != 0)
                effect.insert(effect.end(), {reader.counter, arc.label});
            return arc.next != no_state;
        });
        if (!leads_on) continue;
        arcs[i] = {reached.try_emplace(next, reached.size()).first->second, effect_of(effect)};
        if (reached.size() > most_product_states) return {};
    }
    if (reached.empty()) throw Error("a row has no solution");
    // Numbered in order, the states of one layer soon repeat those of the last.
    std::vector<int> after{static_cast<int>(reached.size())}, place(reached.size());
    for (int rank = 0; const auto& [state, number] : reached) {
        after.insert(after.end(), state.begin(), state.end());
        place[number] = rank++;
    }
    for (Arc& arc : arcs) {
        if (arc.next != no_state) arc.next = place[arc.next];
    }
    return {layers_.add(std::move(arcs), symbols), state_lists_.number_of(after)};
}

const Stage& Products::stage_of(int layer) {
    auto& [known, effects] = stages_[layer];
    if (known != nullptr) return *known;
    const int states = layers_.states(layer);
    Stage& stage = problem_.stages.emplace_back();
    stage.symbols = layers_.symbols(layer);
    stage.arcs = {layers_.arcs(layer, 0).data(), static_cast<std::size_t>(states) * stage.symbols};
    stage.classes = classes_of(stage, states);
    std::set<int> labels;
    for (int number = 0; number < states; ++number) {
        Stage::State& state = stage.states.emplace_back(Stage::State{number});
        for (int one = 0; one < std::ssize(stage.classes); ++one) {
            const auto [next, label] = stage.arc(number, stage.classes[one][0]);
            if (next == no_state) continue;
            state.more.push_back({one, static_cast<int>(next), static_cast<int>(label)});
            labels.insert(state.more.back().effect);
        }
    }
    poll_.tick(static_cast<std::size_t>(states) * states);
    nest_states(stage);
    effects.assign(labels.begin(), labels.end());
    return *(known = &stage);
}

bool Products::multiply(std::vector<const Factor*> factors, Row& row) {
    std::ranges::stable_sort(factors, {}, [](const Factor* one) { return one->diagram.cells[0]; });
    std::vector<std::pair<const Factor*, std::size_t>> active;  // with the cells that each has read
    std::vector<Reader> readers;
    auto waiting = factors.begin();
    Diagram product;
    int states = state_lists_.number_of({1});
    for (const int cell : row.cells) {
        for (; waiting != factors.end() && (*waiting)->diagram.cells[0] == cell; ++waiting) {
            if ((*waiting)->diagram.start == no_state) throw Error("a rule has no solution");
            active.emplace_back(*waiting, 0);
        }
        poll_.tick(active.size());
        readers.clear();
        for (auto& [factor, read] : active) {
            const auto& [cells, layers, start] = factor->diagram;
            Reader& reader =
                readers.emplace_back(Reader{-1, factor->counter, read == 0 ? start : no_state});
            if (cells[read] == cell) reader.layer = layers[read++];
            reader.ends = read == cells.size() ? 1 : 0;
        }
        std::erase_if(
            active, [](const auto& one) { return one.second == one.first->diagram.cells.size(); });
        const int symbols = problem_.reading.expressions.symbols(cell);
        const auto [known, is_new] =
            made_.try_emplace({states, readers_.number_of(readers), symbols});
        if (is_new) known->second = make_layer(states, readers, symbols);
        if (known->second.layer < 0) return false;
        product.layers.push_back(known->second.layer);
        states = known->second.states_after;
    }
    layers_.reduce(product);
    if (product.start == no_state) throw Error("a row has no solution");
    for (const int layer : product.layers) row.stages.push_back(&stage_of(layer));
    std::set<int> effects;
    for (const int layer : std::set(product.layers.begin(), product.layers.end()))
        effects.insert(stages_[layer].second.begin(), stages_[layer].second.end());
    row.effects.assign(effects.begin(), effects.end());
    return true;
}

}  // namespace bezzel::pricing
