#include <algorithm>

#include <bezzel/solvers/parallel/parts.hpp>

namespace bezzel {
namespace {

/// One branch of the search below a part, with its rough share of that part.
struct Subpart {
    Atom atom;
    double share;
};

/// The branches below a part. None if it is not to be cut, and nothing if it holds no solution.
using Cut = std::optional<std::vector<Subpart>>;

/// Stored checkpoints and shards name their cut, and the cut depends on all that is inferred here.
/// So a change to a propagator or to its rationing must leave that the same for a thorough store.
class StoreCutter {
public:
    explicit StoreCutter(const Collector& collector)
        : engine_(collector.model(), false, collector.options().inference, collector.deadline()),
          consistent_(start(engine_)),
          brancher_(engine_, collector),
          may_reorder_(collector.goal() == Goal::count) {}

    Cut operator()(const Part& part) {
        Store& store = engine_.store();
        if (!move_to(part)) return store.interrupted() ? Cut(std::in_place) : std::nullopt;
        const std::optional<Decision> decision = brancher_.next();
        if (!decision || !decision->distinguishes) return Cut(std::in_place);

        Atom atom = decision->atom;
        const Var x = Var::of_side(atom.side);
        constexpr Value too_many_to_take_singly = 64;
        if (may_reorder_ && store.size(x) > too_many_to_take_singly) {
            atom = x <= store.min(x) + (store.max(x) - store.min(x)) / 2;
        }
        const double share = atom.is_bound() ? 0.5 : 1 / static_cast<double>(store.size(x));
        return Cut({{atom, share}, {!atom, 1 - share}});
    }

private:
    static bool start(Engine& engine) {
        engine.store().be_thorough();
        return engine.propagate();
    }

    /// Keeps the levels that this part has in common with the last.
    bool move_to(const Part& part) {
        if (!consistent_) return false;
        Store& store = engine_.store();
        const auto same = [](Atom a, Atom b) { return a.same_as(b); };
        path_.erase(std::ranges::mismatch(path_, part, same).in1, path_.end());
        store.backtrack_to(static_cast<int>(path_.size()));
        while (path_.size() < part.size()) {
            const Atom atom = part[path_.size()];
            store.push_level();
            if (!store.enforce(atom) || !engine_.propagate()) return false;
            path_.push_back(atom);
        }
        return true;
    }

    Engine engine_;
    bool consistent_;
    Brancher brancher_;
    bool may_reorder_;
    Part path_;
};

Cut cut_by_matrix(BitMatrixSearch& search, const Part& part) {
    const std::optional<std::vector<Atom>> branches = search.branches_under(part);
    if (!branches) return std::nullopt;
    std::vector<Subpart> subparts;
    for (const Atom atom : *branches)
        subparts.push_back({atom, 1 / static_cast<double>(branches->size())});
    return subparts;
}

struct SizedPart {
    Part atoms;
    double share;  ///< Of the whole tree; 0 once it is not to be cut further.
};

/// Each round cuts the parts that are nearly the largest, and keeps them all in the tree's order.
std::vector<Part> cut_largest_first(auto&& cut, std::size_t wanted, const Deadline& deadline) {
    constexpr std::size_t deepest = 128;
    std::vector<SizedPart> parts{{{}, 1}};
    for (std::size_t cuts = 0; !parts.empty() && parts.size() < wanted && cuts < 16 * wanted;) {
        const double largest = std::ranges::max(parts, {}, &SizedPart::share).share;
        if (largest == 0 || deadline.passed()) break;
        std::vector<SizedPart> finer;
        std::size_t left = parts.size();
        for (SizedPart& part : parts) {
            if (finer.size() + left-- >= 2 * wanted || part.share < largest / 2) {
                finer.push_back(std::move(part));
                continue;
            }
            ++cuts;
            const Cut subparts = part.atoms.size() < deepest ? cut(part.atoms) : Cut(std::in_place);
            if (!subparts) continue;
            for (const Subpart& subpart : *subparts) {
                finer.push_back({part.atoms, part.share * subpart.share});
                finer.back().atoms.push_back(subpart.atom);
            }
            if (subparts->empty()) finer.push_back({std::move(part.atoms), 0});
        }
        parts = std::move(finer);
    }
    std::vector<Part> atoms;
    atoms.reserve(parts.size());
    for (SizedPart& part : parts) atoms.push_back(std::move(part.atoms));
    return atoms;
}

}  // namespace

std::vector<Part> cut_into_parts(Collector& collector, const BitMatrix& matrix,
                                 std::size_t wanted) {
    if (!matrix) return cut_largest_first(StoreCutter(collector), wanted, collector.deadline());
    BitMatrixSearch search(collector, matrix);
    const auto cut = [&](const Part& part) { return cut_by_matrix(search, part); };
    return cut_largest_first(cut, wanted, collector.deadline());
}

}  // namespace bezzel
