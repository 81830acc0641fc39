// The engine's first job: turning a model's rules into propagators and clauses.

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel {

Engine::Engine(const Model& model, bool learning, Inference inference, const Deadline& deadline)
    : store_(learning, deadline), inference_(inference) {
    for (int index = 0; index < model.variable_count(); ++index)
        new_var(model.variable(index).domain);
    int posted = 0;
    for (const Constraint& constraint : model.constraints()) {
        if (failed_at_root_ || (++posted % 16 == 0 && !store_.keep_going())) return;
        post(constraint);
    }
    if (model.objective()) cost_ = model.objective()->cost;
}

Var Engine::new_var(const Domain& domain) {
    subscribers_.push_copies(4);
    if (!domain.empty()) return store_.add_variable(domain);
    add_clause({});
    return store_.add_variable(Domain(0, 0));
}

BoolVar Engine::indicator(Atom atom) {
    atom = store_.normal(atom);
    if (store_.is_true(atom) || store_.is_false(atom)) return BoolVar(store_.is_true(atom) ? 1 : 0);
    if (store_.two_valued(atom.index())) return BoolVar(Var(atom.side, 1 - atom.value, 0));
    if (atom.op == Atom::Op::not_equal || atom.side % 2 == 1) return !indicator(!atom);

    const auto [entry, is_new] =
        indicators_.try_emplace({atom.side, Atom::Op{atom.op}, atom.value});
    if (is_new) {
        const Atom outer = std::exchange(guard_, always);  // the link holds under any condition
        entry->second = new_bool();
        add_clause({!atom, entry->second});
        add_clause({atom, !entry->second});
        guard_ = outer;
    }
    return entry->second;
}

/// An atom that is true whenever both `condition` and the current guard are.
Atom Engine::with_guard(Atom condition) {
    if (store_.is_true(condition)) return guard_;
    if (store_.is_true(guard_)) return store_.normal(condition);
    const Atom both = new_bool();
    add_clause({!condition, both});
    return both;
}

void Engine::post_if(Atom condition, const Constraint& constraint) {
    if (store_.is_false(condition) || store_.is_false(guard_)) return;
    condition = with_guard(condition);
    const Atom outer = std::exchange(guard_, always);
    if (store_.is_true(condition)) {
        constraint->post(*this);
    } else {
        constraint->post_if(*this, condition);
    }
    guard_ = outer;
}

void Engine::post_guarded(Atom condition, const Rule& rule) {
    const Atom outer = std::exchange(guard_, with_guard(condition));
    rule.post(*this);
    guard_ = outer;
}

void Engine::simplify_and_add(std::vector<Atom>& atoms) {
    if (failed_at_root_) return;
    if (!guard_.same_as(always)) atoms.push_back(!guard_);
    for (Atom& atom : atoms) {
        if (store_.is_true(atom)) return;
        atom = store_.normal(atom);
    }
    std::erase_if(atoms, [&](Atom atom) { return store_.is_false(atom); });
    std::ranges::sort(atoms, {},
                      [](Atom a) { return std::tuple(a.side, Atom::Op{a.op}, a.value); });
    // Of two bounds on one side, the weaker says all that both say.
    const auto covers = [](Atom a, Atom b) {
        return a.same_as(b) || (a.side == b.side && a.is_bound() && b.is_bound());
    };
    atoms.erase(std::unique(atoms.begin(), atoms.end(), covers), atoms.end());
    if (atoms.size() > 1) {
        clauses_.add(store_, atoms);
    } else {
        failed_at_root_ = atoms.empty() || !store_.enforce(atoms[0], Cause{});
    }
}

Propagator& Engine::adopt(std::unique_ptr<Propagator> propagator, Atom guard) {
    Propagator& p = *propagator;
    p.id_ = static_cast<int>(propagators_.size());
    propagators_.push_back(std::move(propagator));
    make_room_in_queue(p.cost_);
    if (store_.is_true(guard)) {
        schedule(p);
    } else {
        const BoolVar on = indicator(guard);
        p.guard_ = on;
        subscribe(p, on, On::min, guard_tag);
    }
    return p;
}

void Engine::subscribe(Propagator& propagator, Var x, On change, int tag) {
    if (store_.fixed(x)) return;
    const std::span<const int> watched = watched_[propagator.watched_];
    if (watched.empty() || watched.back() != x.index())
        watched_.push(propagator.watched_, x.index());
    const auto join = [&](int list) {
        subscriptions_.push(subscribers_[4 * x.index() + list], {&propagator, tag});
    };
    if (change == On::fixed && store_.two_valued(x.index())) change = On::bounds;
    if (change == On::min || change == On::bounds || change == On::domain) join(x.side % 2);
    if (change == On::max || change == On::bounds || change == On::domain) join(1 - x.side % 2);
    if ((change == On::hole || change == On::domain) && !store_.two_valued(x.index())) join(2);
    if (change == On::fixed) join(3);
}

}  // namespace bezzel
