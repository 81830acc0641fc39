// Two lists that undo each other: whatever is learnt about `forward[i] == j` is passed on to
// `backward[j] == i`, and the other way round.

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/inverse.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/propagation/encoding.hpp>

namespace bezzel {

namespace {

/// `vars` holds both lists, whose values have been confined to their positions.
class Mirror final : public Propagator {
public:
    Mirror(Engine& engine, Vars vars)
        : Propagator(Cost::constant),
          vars_(std::move(vars)),
          size_(std::ssize(vars_) / 2),
          words_((size_ + 63) / 64),
          known_(2 * size_ * words_, ~std::uint64_t{0}) {
        for (int i = 0; i < 2 * size_; ++i) {
            engine.react_to(*this, vars_[i], On::domain, i);
            known_[(i + 1) * words_ - 1] >>= 64 * words_ - size_;
        }
    }

    bool propagate(Store& store) override {
        for (int i = 0; i < 2 * size_; ++i) {
            if (!pass_value(store, i) || !pass_losses(store, i, 0, size_ - 1) ||
                !store.keep_going())
                return false;
        }
        return true;
    }

    Reaction react(Store& store, const Event& event, int i) override {
        const Var x = vars_[i];
        Interval lost{x.from_raw(event.value), x.from_raw(event.value)};
        if (event.kind == Event::Kind::bound) {
            lost = event.side == x.side
                       ? Interval{x.offset + event.old, x.offset + event.value - 1}
                       : Interval{x.offset - event.value + 1, x.offset - event.old};
        }
        return pass_losses(store, i, lost.min, lost.max) ? Reaction::done : Reaction::failed;
    }

private:
    [[nodiscard]] Var partner(int i, Value v) const { return vars_[i < size_ ? size_ + v : v]; }
    [[nodiscard]] Value position(int i) const { return i < size_ ? i : i - size_; }

    bool pass_value(Store& store, int i) const {
        const Value v = store.min(vars_[i]);
        return !store.fixed(vars_[i]) || store.assign(partner(i, v), position(i), vars_[i] == v);
    }

    /// Most losses are echoes of the partner's own. Sifting them out takes no branches.
    [[nodiscard]] std::uint64_t news_among(std::uint64_t lost, int i, Value word) const {
        const auto at = static_cast<std::size_t>(position(i));
        const std::uint64_t* partners =
            &known_[((i < size_ ? size_ : 0) + 64 * word) * words_ + at / 64];
        std::uint64_t news = 0;
        for (; lost != 0; lost &= lost - 1) {
            const int bit = std::countr_zero(lost);
            news |= (partners[bit * words_] >> at % 64 & 1) << bit;
        }
        return news;
    }

    /// Passes on what variable `i` has lost in the words that hold `first` to `last`.
    bool pass_losses(Store& store, int i, Value first, Value last) {
        const Var x = vars_[i];
        for (Value word = first / 64; word <= last / 64; ++word) {
            std::uint64_t& known = known_[i * words_ + word];
            std::uint64_t lost = known & ~store.bits(x, 64 * word);
            if (lost == 0) continue;
            store.set(known, known ^ lost);
            if (!pass_value(store, i)) return false;
            for (lost = news_among(lost, i, word); lost != 0; lost &= lost - 1) {
                const Value v = 64 * word + std::countr_zero(lost);
                if (!store.remove(partner(i, v), position(i), x != v)) return false;
            }
        }
        return true;
    }

    Vars vars_;
    Value size_, words_;
    std::vector<std::uint64_t>
        known_;  // for each variable, the values whose loss is still to pass on
};

/// The two lists have the same length.
class Inverse final : public TwoListsFields {
public:
    explicit Inverse(Vars both) : TwoListsFields(std::move(both), RuleKind::inverse) {
        split = scope().size() / 2;
    }

    [[nodiscard]] bool check(Tuple values) const override {
        const Value size = std::ssize(values) / 2;
        for (Value i = 0; i < size; ++i) {
            if (values[i] < 0 || values[i] >= size || values[size + values[i]] != i) return false;
        }
        return true;
    }
    [[nodiscard]] std::string kind() const override { return "inverse"; }

    void post(Engine& engine) const override {
        const Value size = std::ssize(scope()) / 2;
        for (const Var x : scope()) post_range(engine, x, 0, size - 1);
        engine.add<Mirror>(scope());
        if (engine.inference() == Inference::arc_consistency) {
            engine.post(all_different(copy_of(first())));
        }
    }
};

}  // namespace

Constraint inverse(Vars forward, const Vars& backward) {
    if (forward.size() != backward.size()) return never;
    return make_constraint<Inverse>(joined(std::move(forward), backward));
}

}  // namespace bezzel
