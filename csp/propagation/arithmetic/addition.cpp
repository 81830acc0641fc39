// x + y + z = 0, the commonest equation after x = y. It is two inequalities, each saying that the
// three minima (of the terms, or of their negatives) must leave room. When a minimum rises, most
// of the inequalities that it is in still have room enough, and waking a propagator for each would
// cost far more than the test. So one propagator holds them all, and sifts them without branches.

#include <bezzel/csp/propagation/arithmetic/addition.hpp>
#include <bezzel/csp/propagation/arithmetic/creep.hpp>

namespace bezzel {

namespace {

class Additions final : public Propagator {
public:
    explicit Additions(Engine& /*engine*/) : Propagator(Cost::first) {}

    void add_at_most_zero(Engine& engine, const std::array<Var, 3>& terms) {
        partners_.resize(2 * static_cast<std::size_t>(engine.store().variable_count()));
        const Value bound = -(terms[0].offset + terms[1].offset + terms[2].offset);
        for (std::size_t i = 0; i < 3; ++i) {
            std::vector<Partners>& list = partners_[terms.at(i).side];
            if (list.empty()) engine.react_to(*this, terms.at(i), On::min, 0);
            list.push_back({bound, {terms.at((i + 1) % 3).side, terms.at((i + 2) % 3).side}});
        }
    }

    bool propagate(Store& store) override {
        for (int side = 0; side < std::ssize(partners_); ++side) {
            if (!spread(store, side)) return false;
        }
        return true;
    }

    Reaction react(Store& store, const Event& event, int /*tag*/) override {
        const std::vector<Partners>& list = partners_[event.side];
        // A variable that only stands for a sum mostly hears the echo of its own definition.
        if (list.size() == 1 && too_high(store, event.value, list[0]) == 0) return Reaction::done;
        const bool stale = event.value < store.lower(event.side);  // a later event does the work
        return stale || spread(store, event.side) ? Reaction::done : Reaction::failed;
    }

    void explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) override {
        const Var risen = Var::of_side(static_cast<int>(data >> 32));
        const Partners& partners = partners_[risen.side][(data & UINT32_MAX) / 2];
        const Var third = Var::of_side(partners.sides.at(1 - data % 2));
        const Value needed = partners.bound + wanted.value;  // from `risen` and `third` together
        const Value from_risen = std::max(past.root_min(risen), needed - past.min(third));
        reason.add(risen >= from_risen, third >= needed - from_risen);
    }

    void row_behind(std::uint64_t data, Inequality& row) const override {
        const int risen = static_cast<int>(data >> 32);
        const Partners& partners = partners_[risen][(data & UINT32_MAX) / 2];
        row.bound = partners.bound;
        for (const int side : {risen, partners.sides[0], partners.sides[1]})
            row.terms.push_back({1, Var::of_side(side)});
    }

private:
    /// With the side in whose list they stand, these two add up to at most `bound`.
    struct Partners {
        Value bound;
        std::array<int, 2> sides;
    };

    /// A bit for each partner whose maximum leaves no room for `min` and the other's minimum.
    static unsigned too_high(const Store& store, Value min, const Partners& partners) {
        const auto [a, b] = partners.sides;
        const Value rest = partners.bound - min;
        return (rest - store.lower(b) < -store.lower(a ^ 1) ? 1U : 0U) +
               (rest - store.lower(a) < -store.lower(b ^ 1) ? 2U : 0U);
    }

    bool spread(Store& store, int side) {
        const std::span<const Partners> list = partners_[side];
        const Value min = store.lower(side);
        for (std::size_t first = 0; first < list.size(); first += 32) {
            std::uint64_t busy = 0;
            for (std::size_t i = std::min(first + 32, list.size()); i-- > first;)
                busy = 4 * busy + too_high(store, min, list[i]);
            for (; busy != 0; busy &= busy - 1) {
                const std::uint64_t place = 2 * first + std::countr_zero(busy);
                const Partners& partners = list[place / 2];
                const Value most =
                    partners.bound - min - store.lower(partners.sides[1 - place % 2]);
                const Lazy why{static_cast<std::uint64_t>(side) << 32 | place};
                if (!store.set_max(Var::of_side(partners.sides[place % 2]), most, why))
                    return false;
            }
        }
        return true;
    }

    std::vector<std::vector<Partners>> partners_;  // by side
};

}  // namespace

void post_addition(Engine& engine, const std::array<Var, 3>& terms) {
    auto& additions = engine.shared<Additions>();
    additions.add_at_most_zero(engine, terms);
    additions.add_at_most_zero(engine, {-terms[0], -terms[1], -terms[2]});
}

}  // namespace bezzel
