#include <span>

#include <bezzel/solvers/presolve/clique_cover.hpp>

namespace bezzel::presolve {

namespace {

class CliqueFinder {
public:
    CliqueFinder(const std::vector<Edge>& edges, CliqueRules rules)
        : rules_(rules), steps_left_(100'000 + 40 * std::ssize(edges)) {
        cover_.covered.resize(edges.size());
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const auto [a, b] = edges[i];
            arcs_.resize(std::max<std::size_t>(arcs_.size(), std::max(a.index(), b.index()) + 1));
            arcs_[a.index()].push_back({key(a, b), i});
            arcs_[b.index()].push_back({key(b, a), i});
        }
        for (std::vector<Arc>& arcs : arcs_) std::ranges::sort(arcs, std::less(), &Arc::key);
    }

    void mark_covered(const Vars& clique) {
        for (std::size_t i = 0; i < clique.size() && steps_left_ > 0; ++i) {
            if (clique[i].index() >= std::ssize(arcs_) || arcs_[clique[i].index()].empty())
                continue;
            for (std::size_t j = 0; j < i; ++j) {
                for (const Arc& arc : between(clique[i], clique[j]))
                    cover_.covered[arc.edge] = true;
            }
        }
    }

    void grow_from(std::size_t number, Edge edge) {
        if (cover_.covered[number] || steps_left_ <= 0) return;
        Vars candidates = neighbours(edge.a);
        keep_neighbours(candidates, edge.b);
        sort_by_promise(candidates);
        Vars clique{edge.a, edge.b};
        while (!candidates.empty()) {
            clique.push_back(candidates.front());
            keep_neighbours(candidates, clique.back());
        }
        if (clique.size() < 3) return;
        steps_left_ += std::ssize(clique) * std::ssize(clique) / 2;  // so that marking is complete
        mark_covered(clique);
        cover_.cliques.push_back(std::move(clique));
    }

    CliqueCover take_cover() { return std::move(cover_); }

private:
    /// The offset of the near end, then the side and the offset of the far end.
    struct Key {
        Value near;
        int side;
        Value far;

        bool operator==(const Key&) const = default;
        bool operator<(const Key& other) const {
            if (near != other.near) return near < other.near;
            return side != other.side ? side < other.side : far < other.far;
        }
    };
    struct Arc {
        Key key;
        std::size_t edge;
    };

    [[nodiscard]] Value slide(Var from) const { return rules_.sliding ? from.offset : 0; }
    [[nodiscard]] Key key(Var from, Var to) const {
        return {from.offset - slide(from), to.side, to.offset - slide(from)};
    }
    [[nodiscard]] bool usable(const Arc& arc) const {
        return rules_.overlapping || !cover_.covered[arc.edge];
    }

    /// An edge may have been given more than once.
    std::span<const Arc> between(Var a, Var b) {
        --steps_left_;
        if (a.is_negated()) return {};
        const std::vector<Arc>& arcs = arcs_[a.index()];
        const Key wanted = key(a, b);
        const auto first = std::ranges::lower_bound(arcs, wanted, std::less(), &Arc::key);
        auto last = first;
        while (last != arcs.end() && last->key == wanted) ++last;
        return {first, last};
    }
    bool adjacent(Var a, Var b) {
        const std::span<const Arc> arcs = between(a, b);
        return !arcs.empty() && usable(arcs.front());
    }

    Vars neighbours(Var x) {
        Vars found;
        for (const Arc& arc : arcs_[x.index()]) {
            const auto [near, side, far] = arc.key;
            if (near == x.offset - slide(x) && usable(arc))
                found.emplace_back(side, far + slide(x), 0);
        }
        steps_left_ -= std::ssize(arcs_[x.index()]) / 8;
        return found;
    }

    void keep_neighbours(Vars& candidates, Var x) {
        std::erase_if(candidates, [&](Var y) { return !adjacent(x, y); });
    }

    /// First come those that are joined to most of a sample of the others.
    void sort_by_promise(Vars& candidates) {
        constexpr std::size_t sample = 8;
        const std::size_t stride = candidates.size() / sample + 1;
        std::vector<std::pair<int, Var>> scored;
        for (const Var x : candidates) {
            int score = 0;
            for (std::size_t i = 0; i < candidates.size(); i += stride) {
                score += x.same_as(candidates[i]) || adjacent(x, candidates[i]) ? 1 : 0;
            }
            scored.emplace_back(score, x);
        }
        std::ranges::stable_sort(scored, std::greater(), &std::pair<int, Var>::first);
        std::ranges::transform(scored, candidates.begin(), &std::pair<int, Var>::second);
    }

    CliqueRules rules_;
    std::int64_t steps_left_;
    std::vector<std::vector<Arc>> arcs_;  // by variable
    CliqueCover cover_;
};

}  // namespace

CliqueCover cover_with_cliques(const std::vector<Edge>& edges, const std::vector<Vars>& known,
                               CliqueRules rules) {
    CliqueFinder finder(edges, rules);
    for (const Vars& clique : known) finder.mark_covered(clique);
    for (std::size_t i = 0; i < edges.size(); ++i) finder.grow_from(i, edges[i]);
    return finder.take_cover();
}

}  // namespace bezzel::presolve
