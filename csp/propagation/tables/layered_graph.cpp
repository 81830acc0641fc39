// An automaton unrolled into a graph with one layer of edges for each position (Pesant, 2004). An
// edge lives while both its ends and one of its symbols do; a node or a symbol lives while it has
// living edges. A reason is a minimal set of lost symbols that cuts every path (Gange, Stuckey and
// Szymanek, 2011).

#include <map>

#include <bezzel/csp/propagation/encoding.hpp>
#include <bezzel/csp/propagation/tables/layered_graph.hpp>

namespace bezzel {

namespace {

class LayeredGraph final : public Propagator {
public:
    /// `symbols` lists those of each layer, ascending.
    LayeredGraph(Engine& engine, const Vars& word, const std::vector<Transitions>& transitions,
                 std::vector<std::vector<Value>> symbols) {
        std::map<int, int> tails{{transitions[0][0].from, 0}};  // each state's node
        std::size_t first_word = 0;
        for (std::size_t l = 0; l < word.size(); ++l) {
            Layer layer{word[l], std::move(symbols[l]), first_word,
                        first_word + tails.size() / 64 + 1};
            tails = add_edges(layer, transitions[l], tails);
            layer.end_word = layer.head_word + tails.size() / 64 + 1;
            first_word = layer.head_word;
            layers_.push_back(std::move(layer));
            engine.react_to(*this, word[l], On::domain, static_cast<int>(l));
        }
        nodes_.assign(layers_.back().end_word, ~std::uint64_t{0});
        marks_.resize(nodes_.size());
        reached_.resize(nodes_.size());
    }

    bool start(Store& store) override {
        for (std::size_t l = 0; l < layers_.size(); ++l) {
            drop_lost_symbols(store, layers_[l]);
            mark_stale(l);
        }
        return propagate(store);
    }

    Reaction react(Store& store, const Event& /*event*/, int l) override {
        if (!drop_lost_symbols(store, layers_[l])) return Reaction::done;
        mark_stale(l);
        return Reaction::wake;
    }

    /// Losses travel forwards in one sweep and backwards in another.
    bool propagate(Store& store) override {
        for (std::size_t l = first_stale_; l < end_of_stale_; ++l) {
            if (layers_[l].stale && !revise(store, l)) return false;
        }
        for (std::size_t l = end_of_stale_; l-- > first_stale_;) {
            if (layers_[l].stale && !revise(store, l)) return false;
        }
        first_stale_ = layers_.size();
        end_of_stale_ = 0;
        return true;
    }

    /// `data` holds the layer and the symbol removed. The reason is kept until the next removal.
    void explain(const Past& past, Atom /*wanted*/, std::uint64_t data, Reason& reason) override {
        Layer& layer = layers_[data / 64];
        const std::uint64_t bit = std::uint64_t{1} << data % 64;
        layer.reasons.resize(layer.symbols.size());
        std::vector<Atom>& atoms = layer.reasons[data % 64];
        if ((layer.explained & bit) == 0) {
            layer.explained |= bit;
            atoms.clear();
            for (Layer& other : layers_) {
                other.assumed = &other == &layer ? bit : symbols_in(past, other);
                past.spend(1 + other.root_edges / 8);
            }
            mark_ways_to_the_end();
            cut_all_paths(past, layer, atoms);
        }
        for (const Atom atom : atoms) reason.add(atom);
    }

private:
    struct Edge {
        std::uint32_t tail, head;  // bits of `nodes_`
        std::uint64_t symbols;
    };
    struct Layer {
        Var var;
        std::vector<Value> symbols;
        std::size_t tail_word, head_word, end_word = 0;  // where its two rows of nodes lie
        std::vector<Edge> edges;                         // the living ones first
        std::size_t living_edges = 0, root_edges = 0;    // now, and before the first decision
        std::uint64_t living_symbols = 0;
        bool stale = false;
        std::uint64_t assumed = 0;    // while explaining: the symbols that were possible
        std::uint64_t explained = 0;  // the symbols whose reason is up to date
        std::vector<std::vector<Atom>> reasons;

        /// Those that a reason must reckon with.
        [[nodiscard]] std::span<const Edge> possible_edges() const {
            return std::span(edges).first(root_edges);
        }
    };
    using Bits = std::vector<std::uint64_t>;

    static bool has(const Bits& bits, std::uint32_t node) {
        return (bits[node / 64] >> node % 64 & 1) != 0;
    }
    static void mark(Bits& bits, std::uint32_t node, bool on = true) {
        bits[node / 64] |= std::uint64_t{on} << node % 64;
    }

    /// Joins the transitions between the same two states into one edge. Returns the heads' nodes.
    static std::map<int, int> add_edges(Layer& layer, const Transitions& transitions,
                                        const std::map<int, int>& tails) {
        std::map<int, int> heads;
        std::map<std::pair<int, int>, std::uint64_t> joined;
        for (const auto& [from, symbol, to] : transitions) {
            const int head = heads.try_emplace(to, heads.size()).first->second;
            const auto rank =
                std::ranges::lower_bound(layer.symbols, symbol) - layer.symbols.begin();
            joined[{tails.at(from), head}] |= std::uint64_t{1} << rank;
        }
        for (const auto& [ends, symbols] : joined) {
            layer.edges.push_back({static_cast<std::uint32_t>(64 * layer.tail_word + ends.first),
                                   static_cast<std::uint32_t>(64 * layer.head_word + ends.second),
                                   symbols});
            layer.living_symbols |= symbols;
        }
        layer.living_edges = layer.root_edges = layer.edges.size();
        return heads;
    }

    void mark_stale(std::size_t l) {
        layers_[l].stale = true;
        first_stale_ = std::min(first_stale_, l);
        end_of_stale_ = std::max(end_of_stale_, l + 1);
    }

    static bool drop_lost_symbols(Store& store, Layer& layer) {
        std::uint64_t lost = 0;
        for (std::uint64_t rest = layer.living_symbols; rest != 0; rest &= rest - 1) {
            if (!store.contains(layer.var, layer.symbols[std::countr_zero(rest)]))
                lost |= rest & -rest;
        }
        if (lost != 0) store.set(layer.living_symbols, layer.living_symbols ^ lost);
        return lost != 0;
    }

    /// Drops the layer's dead edges, and the nodes and symbols that had no others.
    bool revise(Store& store, std::size_t l) {
        Layer& layer = layers_[l];
        layer.stale = false;
        for (std::size_t word = layer.tail_word; word < layer.end_word; ++word) marks_[word] = 0;
        std::uint64_t unused = layer.living_symbols;
        std::size_t count = layer.living_edges;
        store.spend(1 + count / 8);
        for (std::size_t e = count; e-- > 0;) {
            const Edge edge = layer.edges[e];
            if ((edge.symbols & layer.living_symbols) != 0 && has(nodes_, edge.tail) &&
                has(nodes_, edge.head)) {
                mark(marks_, edge.tail);
                mark(marks_, edge.head);
                unused &= ~edge.symbols;
            } else {
                std::swap(layer.edges[e], layer.edges[--count]);
            }
        }
        if (count != layer.living_edges) store.set(layer.living_edges, count);
        if (store.level() == 0) layer.root_edges = count;
        for (std::size_t word = layer.tail_word; word < layer.end_word; ++word) {
            if (nodes_[word] == marks_[word]) continue;
            store.set(nodes_[word], marks_[word]);
            const std::size_t neighbour = word < layer.head_word ? l - 1 : l + 1;
            if (neighbour < layers_.size()) mark_stale(neighbour);
        }
        if (unused != 0) store.set(layer.living_symbols, layer.living_symbols ^ unused);
        layer.explained &= ~unused;
        for (; unused != 0; unused &= unused - 1) {
            const int symbol = std::countr_zero(unused);
            if (!store.remove(layer.var, layer.symbols[symbol], Lazy{64 * l + symbol}))
                return false;
        }
        return true;
    }

    static std::uint64_t symbols_in(const Past& past, const Layer& layer) {
        const Interval range{past.min(layer.var), past.max(layer.var)};
        std::uint64_t possible = 0;
        for (std::size_t s = 0; s < layer.symbols.size(); ++s) {
            const Value v = layer.symbols[s];
            if (v < range.min || v > range.max) continue;
            if (v == range.min || v == range.max || past.contains(layer.var, v))
                possible |= std::uint64_t{1} << s;
        }
        return possible;
    }

    void mark_ways_to_the_end() {
        std::ranges::fill(marks_, 0);
        for (std::size_t word = layers_.back().head_word; word < marks_.size(); ++word)
            marks_[word] = ~std::uint64_t{0};
        for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
            for (const Edge& edge : layer->possible_edges()) {
                const bool open = (edge.symbols & layer->assumed) != 0;
                mark(marks_, edge.tail, has(marks_, edge.head) && open);
            }
        }
    }

    /// Spreads from the start, and names a lost symbol only where it would open a way to the end.
    void cut_all_paths(const Past& past, const Layer& own, std::vector<Atom>& atoms) {
        std::ranges::fill(reached_, 0);
        mark(reached_, 0);
        for (const Layer& layer : layers_) {
            std::uint64_t cut = 0;
            for (const Edge& edge : layer.possible_edges()) {
                if (has(reached_, edge.tail) && has(marks_, edge.head)) cut |= edge.symbols;
            }
            if (&layer == &own) {
                cut = ~own.assumed;
            } else if (std::popcount(cut) > 1 && past.fixed(layer.var)) {
                atoms.push_back(layer.var == past.min(layer.var));
                cut = ~layer.assumed;
            } else {
                for (std::uint64_t rest = cut; rest != 0; rest &= rest - 1)
                    atoms.push_back(layer.var != layer.symbols[std::countr_zero(rest)]);
            }
            for (const Edge& edge : layer.possible_edges()) {
                const bool open = (edge.symbols & ~cut) != 0;
                mark(reached_, edge.head, has(reached_, edge.tail) && open);
            }
        }
    }

    std::vector<Layer> layers_;
    std::size_t first_stale_ = 0, end_of_stale_ = 0;  // no layer outside these is stale
    Bits nodes_;  // the living ones; each row of nodes starts a new word
    Bits marks_, reached_;
};

}  // namespace

bool post_layered_graph(Engine& engine, const Vars& word, const std::vector<Transitions>& layers) {
    std::vector<std::vector<Value>> symbols;
    for (const Transitions& layer : layers) {
        std::vector<Value>& used = symbols.emplace_back();
        for (const auto& transition : layer) used.push_back(transition.symbol);
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        if (used.size() > 64) return false;
    }
    for (std::size_t l = 0; l < word.size(); ++l)
        post_within(engine, word[l], Domain::of(symbols[l]));
    engine.add<LayeredGraph>(word, layers, std::move(symbols));
    return true;
}

}  // namespace bezzel
