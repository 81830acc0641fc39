// The shortest path through a layered graph bounds the total, and a symbol goes if every path
// through it is too long (Demassey, Pesant and Rousseau, 2006). A reason names a lost symbol only
// if it would open a path that is short enough (Gange, Stuckey and Van Hentenryck, 2013).

#include <set>

#include <bezzel/csp/propagation/graphs/shortest_path.hpp>

namespace bezzel {

namespace {

class ShortestPath final : public Propagator {
public:
    ShortestPath(Engine& engine, std::vector<PathLayer> layers, Var limit)
        : Propagator(Cost::heavy), limit_(limit) {
        std::set<int> variables{limit.index()};
        int last_node = PathLayer::sink;
        for (auto& [x, arcs] : layers) {
            engine.wake_on(*this, x, On::domain);
            is_idempotent_ &= x.is_constant() || variables.insert(x.index()).second;
            std::ranges::stable_sort(arcs, {}, &PathLayer::Arc::symbol);
            std::vector<Symbol>& symbols = layers_.emplace_back(Layer{x}).symbols;
            for (const auto& [tail, head, symbol, length] : arcs) {
                if (symbols.empty() || symbols.back().value != symbol) symbols.push_back({symbol});
                symbols.back().steps.push_back({tail, head, length});
                last_node = std::max(last_node, head);
            }
        }
        engine.wake_on(*this, limit, On::max);
        from_source_.resize(last_node + 1);
        to_sink_.resize(last_node + 1);
    }

    bool propagate(Store& store) override {
        store.spend(measure_to_sink(
            [&](const Layer& layer, Value symbol) { return store.contains(layer.var, symbol); }));
        const Value too_long = store.max(limit_) + 1;
        const Value shortest = std::min(to_sink_[PathLayer::source], too_long);
        if (!store.set_min(limit_, shortest, Lazy{on_limit})) return false;
        reset(from_source_, PathLayer::source);
        for (std::uint64_t l = 0; l < layers_.size(); ++l) {
            const auto& [x, symbols] = layers_[l];
            for (std::uint64_t s = 0; s < symbols.size(); ++s) {
                if (!symbols[s].is_open) continue;
                if (has_path_below(symbols[s], too_long)) {
                    advance(symbols[s]);
                } else if (!store.remove(x, symbols[s].value, Lazy{l << 32 | s})) {
                    return false;
                }
            }
        }
        return !is_idempotent_ || settle();
    }

    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const Layer* own = data == on_limit ? nullptr : &layers_[data >> 32];
        const Value too_long = own == nullptr ? wanted.value + limit_.offset : past.max(limit_) + 1;
        if (own != nullptr) reason.add(limit_ < too_long);
        past.spend(measure_to_sink([&](const Layer& layer, Value symbol) {
            return &layer == own ? symbol == own->symbols[data & UINT32_MAX].value
                                 : past.contains(layer.var, symbol);
        }));
        reset(from_source_, PathLayer::source);
        for (Layer& layer : layers_) {
            if (&layer != own) name_lost_symbols(past, layer, too_long, reason);
            for (const Symbol& symbol : layer.symbols) {
                if (symbol.is_open) advance(symbol);
            }
        }
    }

private:
    struct Step {
        int tail, head;
        Value length;
    };
    struct Symbol {
        Value value;
        std::vector<Step> steps;
        bool is_open = true;  // in the computation at hand
    };
    struct Layer {
        Var var;
        std::vector<Symbol> symbols;
    };

    static constexpr std::uint64_t on_limit = UINT64_MAX;
    /// No path's length can bring this within the range of a variable, nor two of it out of
    /// Value's.
    static constexpr Value no_path = 3 * max_value + max_value / 4;

    static void reset(std::vector<Value>& distances, int origin) {
        std::ranges::fill(distances, no_path);
        distances[origin] = 0;
    }

    /// Opens the symbols that `is_possible` accepts. Returns the work for this pass and one back.
    std::uint64_t measure_to_sink(auto is_possible) {
        reset(to_sink_, PathLayer::sink);
        std::size_t steps = to_sink_.size();
        for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
            for (Symbol& symbol : layer->symbols) {
                symbol.is_open = is_possible(*layer, symbol.value);
                if (!symbol.is_open) continue;
                steps += symbol.steps.size();
                for (const auto& [tail, head, length] : symbol.steps)
                    to_sink_[tail] = std::min(to_sink_[tail], to_sink_[head] + length);
            }
        }
        return steps / 12;
    }

    void advance(const Symbol& symbol) {
        for (const auto& [tail, head, length] : symbol.steps)
            from_source_[head] = std::min(from_source_[head], from_source_[tail] + length);
    }

    [[nodiscard]] bool has_path_below(const Symbol& symbol, Value too_long) const {
        return std::ranges::any_of(symbol.steps, [&](const Step& step) {
            return from_source_[step.tail] + step.length + to_sink_[step.head] < too_long;
        });
    }

    /// Opens the lost symbols that the reason can do without.
    void name_lost_symbols(const Past& past, Layer& layer, Value too_long, Reason& reason) {
        const auto matters = [&](const Symbol& symbol) {
            return !symbol.is_open && has_path_below(symbol, too_long);
        };
        if (past.fixed(layer.var) && std::ranges::count_if(layer.symbols, matters) > 1)
            return reason.add(layer.var == past.min(layer.var));
        for (Symbol& symbol : layer.symbols) {
            symbol.is_open = !matters(symbol);
            if (!symbol.is_open) reason.add(layer.var != symbol.value);
        }
    }

    std::vector<Layer> layers_;
    Var limit_;
    bool is_idempotent_ = true;                 // no variable stands in two places
    std::vector<Value> from_source_, to_sink_;  // by node
};

}  // namespace

void post_shortest_path(Engine& engine, const std::vector<PathLayer>& layers, Var limit) {
    engine.add<ShortestPath>(layers, limit);
}

}  // namespace bezzel
