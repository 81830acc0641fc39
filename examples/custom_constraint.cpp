// One rule, "x and y are at least `gap` apart", written in three ways.
// docs/custom-constraints.md explains them.

#include <bezzel/bezzel.hpp>
#include <bezzel/csp/engine.hpp>

using namespace bezzel;

namespace {

Constraint apart_by_lambda(Var x, Var y, Value gap) {
    return rule([gap](Value a, Value b) { return std::abs(a - b) >= gap; }, x, y);
}

class Apart : public Rule {
public:
    Apart(Var x, Var y, Value distance) : Rule({x, y}), gap(distance) {}

    [[nodiscard]] bool check(Tuple v) const override { return std::abs(v[0] - v[1]) >= gap; }
    [[nodiscard]] std::string kind() const override { return "apart"; }

    [[nodiscard]] bool propagate(Store& store) const override {
        return push(store, scope()[0], scope()[1]) && push(store, scope()[1], scope()[0]);
    }

protected:
    Value gap;

private:
    // If `high` has no room below `low`, it must lie above it.
    bool push(Store& store, Var low, Var high) const {
        const Value floor = store.min(high);
        if (floor + gap <= store.max(low)) return true;
        const Atom no_room = low < floor + gap;
        const Value from = store.min(low);
        return store.set_min(high, from + gap,
                             [&](Reason& why) { why.add(high >= floor, no_room, low >= from); });
    }
};

class ApartByOrder final : public Apart {
public:
    using Apart::Apart;

    void post(Engine& engine) const override {
        const BoolVar x_first = engine.new_bool();
        engine.post_if(x_first, scope()[0] + gap <= scope()[1]);
        engine.post_if(!x_first, scope()[1] + gap <= scope()[0]);
    }
};

/// Counts the ways to give four transmitters channels from 1 to 12, all at least 3 apart.
void count_plans(const char* title, Constraint (*apart)(Var, Var, Value)) {
    Model model;
    const Vars channel = model.int_vars(4, 1, 12);
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < i; ++j) model.add(apart(channel[i], channel[j], 3));
    }
    fmt::print("{}: {} without learning, {} with\n", title,
               count_solutions(model, {.solver = Solver::store}).count,
               count_solutions(model, {.solver = Solver::learn}).count);
}

}  // namespace

int main() {
    count_plans("lambda", apart_by_lambda);
    count_plans("propagate",
                [](Var x, Var y, Value gap) { return make_constraint<Apart>(x, y, gap); });
    count_plans("post",
                [](Var x, Var y, Value gap) { return make_constraint<ApartByOrder>(x, y, gap); });
}
