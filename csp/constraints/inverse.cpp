// Two lists that undo each other: whatever is learnt about `forward[i] == j` is passed on to
// `backward[j] == i`, and the other way round.

#include <bezzel/csp/constraints/all_different.hpp>
#include <bezzel/csp/constraints/encoding.hpp>
#include <bezzel/csp/constraints/inverse.hpp>
#include <bezzel/csp/constraints/scopes.hpp>

namespace bezzel {

namespace {

/// `vars` holds both lists, whose values have been confined to their positions.
class Mirror final : public Propagator {
public:
    Mirror(Engine& engine, Vars vars)
        : Propagator(Cost::constant), vars_(std::move(vars)), size_(std::ssize(vars_) / 2) {
        for (int i = 0; i < 2 * size_; ++i) {
            engine.react_to(*this, vars_[i], On::domain, i);
            if (!engine.store().two_valued(vars_[i].index()))
                engine.react_to(*this, vars_[i], On::fixed, i);
        }
    }

    bool propagate(Store& store) override {
        for (int i = 0; i < 2 * size_; ++i) {
            if (!pass_value(store, i) || !store.keep_going()) return false;
            for (Value v = 0; v < size_; ++v) {
                if (!store.contains(vars_[i], v) && !pass_loss(store, i, v)) return false;
            }
        }
        return true;
    }

    Reaction react(Store& store, const Event& event, int i) override {
        const Var x = vars_[i];
        bool consistent = pass_value(store, i);
        if (event.kind == Event::Kind::hole)
            consistent = consistent && pass_loss(store, i, x.from_raw(event.value));
        if (event.kind == Event::Kind::bound) {
            for (Value passed = event.old; consistent && passed < event.value; ++passed) {
                consistent =
                    pass_loss(store, i, x.from_raw(event.side % 2 == 0 ? passed : -passed));
            }
        }
        return consistent ? Reaction::done : Reaction::failed;
    }

private:
    [[nodiscard]] Var partner(int i, Value v) const { return vars_[i < size_ ? size_ + v : v]; }
    [[nodiscard]] Value position(int i) const { return i < size_ ? i : i - size_; }

    bool pass_value(Store& store, int i) const {
        const Value v = store.min(vars_[i]);
        return !store.fixed(vars_[i]) || store.assign(partner(i, v), position(i), vars_[i] == v);
    }
    bool pass_loss(Store& store, int i, Value v) const {
        return store.remove(partner(i, v), position(i), vars_[i] != v);
    }

    Vars vars_;
    Value size_;
};

/// The scope is one list and then the other, of the same length.
class Inverse final : public Rule {
public:
    using Rule::Rule;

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
            engine.post(all_different(Vars(scope().begin(), scope().begin() + size)));
        }
    }
};

}  // namespace

Constraint inverse(Vars forward, const Vars& backward) {
    if (forward.size() != backward.size()) return never;
    return make_constraint<Inverse>(joined(std::move(forward), backward));
}

}  // namespace bezzel
