#include <bezzel/csp/engine.hpp>
#include <bezzel/solvers/parallel/fingerprint.hpp>

namespace bezzel {
namespace {

void add_views(const Vars& vars, Fingerprint& print) {
    print.add(vars.size());
    for (const Var x : vars) print.add(x.side, x.offset);
}

/// Gives the variables random values, from a random one on, and notes all that follows.
void add_dive(Engine& engine, int variables, std::uint64_t work_limit, Random& random,
              Fingerprint& print) {
    Store& store = engine.store();
    const int first = random.below(variables);
    for (int i = 0; i < variables && engine.work() < work_limit; ++i) {
        const Var x(2 * ((first + i) % variables), 0);
        if (store.fixed(x)) continue;
        const Atom guess = x == store.next_value(x, random.between(store.min(x), store.max(x)));
        if (engine.decide(guess)) continue;
        print.add(i);
        store.backtrack_to(store.level() - 1);
    }
    for (const Event& event : store.trail()) print.add(static_cast<int>(event.side), event.value);
    store.backtrack_to(0);
}

}  // namespace

Fingerprint fingerprint_of(const Model& model) {
    Fingerprint print;
    for (int i = 0; i < model.variable_count(); ++i) {
        const std::vector<Interval> parts = model.variable(i).domain.intervals();
        print.add(parts.size());
        for (const Interval part : parts) print.add(part.min, part.max);
    }
    for (const Constraint& constraint : model.constraints()) {
        print.add(constraint->kind());
        add_views(constraint->scope(), print);
    }
    if (model.projection()) add_views(*model.projection(), print);
    if (model.objective()) add_views({model.objective()->cost}, print);

    Engine engine(model);
    const bool consistent = engine.propagate();
    print.add(consistent);
    if (!consistent) return print;
    for (int i = 0; i < model.variable_count(); ++i) {
        const Var x = model.var(i);
        print.add(engine.store().min(x), engine.store().max(x), engine.store().size(x));
    }
    Random random(1);
    const std::uint64_t end = engine.work() + 500'000;
    for (int dive = 0; dive < 256 && engine.work() < end; ++dive) {
        add_dive(engine, model.variable_count(), end, random, print);
    }
    return print;
}

}  // namespace bezzel
