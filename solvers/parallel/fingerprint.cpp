#include <algorithm>
#include <fstream>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/fingerprint.hpp>

namespace bezzel {
namespace {

void add_views(const Vars& vars, Fingerprint& print) {
    print.add(vars.size());
    for (const Var x : vars) print.add(x.side, x.offset);
}

/// Notes the rule's verdict on each tuple that the store's domains allow, and takes the values that
/// it reads off `budget`. False, with nothing done, if they are too many.
bool add_verdicts(const Rule& rule, const Store& store, double& budget, Fingerprint& print) {
    if (rule.is_all_different() || rule.tag() == RuleKind::inverse)
        return true;  // the scope says it all
    const Vars& scope = rule.scope();
    auto cost = static_cast<double>(scope.size());
    for (const Var x : scope) cost *= static_cast<double>(store.size(x));
    if (cost > budget) return false;
    budget -= cost;

    std::vector<Value> tuple;
    for (const Var x : scope) tuple.push_back(store.min(x));
    while (true) {
        print.add(rule.check(tuple));
        std::size_t i = 0;
        for (; i < scope.size() && tuple[i] == store.max(scope[i]); ++i)
            tuple[i] = store.min(scope[i]);
        if (i == scope.size()) return true;
        tuple[i] = store.next_value(scope[i], tuple[i] + 1);
    }
}

void add_fields(const Rule& rule, Fingerprint& print) {
    for_each_part(rule, [&](const Rule& part) {
        print.add(part.kind());
        print.add(part.tag() == RuleKind::no_overlap_strict);  // which has no name of its own
        add_views(part.scope(), print);
        for_each_number(part, [&](Value number) { print.add(number); });
    });
}

std::uint64_t hash_own_program() {
    Fingerprint print;
    std::ifstream program("/proc/self/exe", std::ios::binary);
    if (!program) throw Error("cannot read /proc/self/exe, which tells this job from others");
    std::vector<std::uint64_t> words(1 << 13);
    while (program) {
        std::ranges::fill(words, 0);
        program.read(static_cast<char*>(static_cast<void*>(words.data())),
                     static_cast<std::streamsize>(words.size() * sizeof(words[0])));
        for (const std::uint64_t word : words) print.add(word);
    }
    return print.value();
}

/// Gives the variables random values, from a random one on, and notes all that follows.
void add_dive(Engine& engine, int variables, std::uint64_t work_limit, Random& random,
              Fingerprint& print) {
    Store& store = engine.store();
    const int first = random.below(variables);
    for (int i = 0; i < variables && engine.work() < work_limit; ++i) {
        const Var x = Var::numbered((first + i) % variables);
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
    double budget = 1 << 24;
    bool is_exact = true;
    for (const Constraint& constraint : model.constraints()) {
        if (add_verdicts(*constraint, engine.store(), budget, print)) continue;
        add_fields(*constraint, print);
        is_exact = is_exact && !has_opaque_part(*constraint);
    }
    if (is_exact) return print;

    static const std::uint64_t program = hash_own_program();
    print.add(program);
    Random random(1);
    const std::uint64_t end = engine.work() + 500'000;
    for (int dive = 0; dive < 256 && engine.work() < end; ++dive) {
        add_dive(engine, model.variable_count(), end, random, print);
    }
    return print;
}

}  // namespace bezzel
