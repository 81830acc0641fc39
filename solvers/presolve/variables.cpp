#include <bezzel/solvers/presolve/variables.hpp>

namespace bezzel::presolve {

namespace {

/// A bound of the view `x`, from a bound of its variable. Infinity stays infinite.
Value bound_through(Var x, Value raw) {
    if (is_infinite(raw)) return x.is_negated() ? -raw : raw;
    return checked(x.from_raw(raw));
}

Domain domain_through(Var x, const Domain& raw) {
    if (raw.empty() || (!x.is_negated() && x.offset == 0)) return raw;
    std::vector<Interval> parts = raw.intervals();
    for (Interval& part : parts) {
        part = {bound_through(x, part.min), bound_through(x, part.max)};
        if (x.is_negated()) std::swap(part.min, part.max);
    }
    return Domain::of_intervals(std::move(parts));
}

/// The view that undoes `x`.
Var inverse_of(Var x) { return {x.side, x.is_negated() ? x.offset : -x.offset, 0}; }

/// The gap in which `value` lies, or null.
const Interval* gap_around(const Domain& domain, Value value) {
    const auto gap = std::ranges::lower_bound(domain.gaps(), value, {}, &Interval::max);
    return gap != domain.gaps().end() && gap->min <= value ? &*gap : nullptr;
}

Atom standard_bound(Var x, const Domain& domain, Value at_least) {
    if (at_least <= domain.min()) return always;
    if (at_least > domain.max()) return never;
    const Interval* gap = gap_around(domain, at_least);
    return x >= (gap != nullptr ? gap->max + 1 : at_least);
}

Atom standard_equality(Var x, const Domain& domain, Value value) {
    if (!domain.contains(value)) return never;
    if (value == domain.max()) return standard_bound(x, domain, value);
    if (value == domain.min()) return !standard_bound(x, domain, value + 1);
    return x == value;
}

}  // namespace

Domain intersection(const Domain& a, const Domain& b) {
    const Value min = std::max(a.min(), b.min());
    const Value max = std::min(a.max(), b.max());
    if (min > max || (a.gaps().empty() && b.gaps().empty())) return {min, max};
    std::vector<Interval> gaps(a.gaps().size() + b.gaps().size());
    std::ranges::merge(a.gaps(), b.gaps(), gaps.begin(), {}, &Interval::min, &Interval::min);
    std::vector<Interval> parts;
    Value from = min;
    for (const Interval gap : gaps) {
        parts.push_back({from, std::min(max, gap.min - 1)});
        from = std::max(from, gap.max + 1);
    }
    parts.push_back({from, max});
    return Domain::of_intervals(std::move(parts));
}

Domain complement(const Domain& domain) {
    if (domain.empty()) return {-max_value, max_value};
    std::vector<Interval> parts = domain.gaps();
    parts.push_back({-max_value, domain.min() - 1});
    parts.push_back({domain.max() + 1, max_value});
    return Domain::of_intervals(std::move(parts));
}

Domain values_where(Atom atom) {
    if (atom.is_bound())
        return atom.side % 2 == 0 ? Domain(atom.value, max_value) : Domain(-max_value, -atom.value);
    const Domain one(atom.value, atom.value);
    return atom.op == Atom::Op::equal ? one : complement(one);
}

Var Variables::add(Domain domain) {
    const int index = count();
    links_.push_back(Var::numbered(index));
    pinned_.push_back(false);
    domains_.emplace_back(-max_value, max_value);
    narrow_root(index, std::move(domain));
    return Var::numbered(index);
}

void Variables::link(int root, Var meaning) {
    links_[root] = meaning;
    history_.push_back({root, meaning});
}

void Variables::narrow_root(int root, Domain domain) {
    ++changes_;
    failed_ = failed_ || domain.empty();
    if (domain.empty()) return;
    const Domain& old = domains_[root];
    if (is_infinite(old.min()) != is_infinite(domain.min()) ||
        is_infinite(old.max()) != is_infinite(domain.max())) {
        ++bounds_found_;
    }
    if (domain.min() == domain.max()) link(root, checked(domain.min()));
    domains_[root] = std::move(domain);
}

Var Variables::follow_links(Var x) {
    const auto is_root = [&](Var y) { return links_[y.index()].index() == y.index(); };
    path_.clear();
    for (Var y = x; !is_root(links_[y.index()]); y = links_[y.index()]) path_.push_back(y);
    for (auto y = path_.rbegin(); y != path_.rend(); ++y) {  // each now links straight to the root
        Var& link = links_[y->index()];
        link = substituted(link, links_[link.index()]);
    }
    const Var view = substituted(x, links_[x.index()]);
    return view.is_constant() ? Var(view.offset) : view;
}

Atom Variables::resolve(Atom atom) {
    if (links_[atom.index()].index() != atom.index())
        atom = substituted(atom, follow_links(plain(atom)));
    const Var x = plain(atom);
    const Domain& domain = domains_[x.index()];
    if (atom.op == Atom::Op::equal) return standard_equality(x, domain, atom.value);
    if (atom.op == Atom::Op::not_equal) return !standard_equality(x, domain, atom.value);
    if (atom.side == x.side) return standard_bound(x, domain, atom.value);
    return !standard_bound(x, domain, (!atom).value);
}

Interval Variables::bounds(Var x) {
    x = resolve(x);
    const Domain& raw = domains_[x.index()];
    const Value low = bound_through(x, raw.min());
    const Value high = bound_through(x, raw.max());
    return {std::min(low, high), std::max(low, high)};
}

Domain Variables::domain(Var x) {
    x = resolve(x);
    return domain_through(x, domains_[x.index()]);
}

bool Variables::is_boolean(Var x) {
    const Domain& raw = domains_[resolve(x).index()];
    return raw.max() - raw.min() == 1;
}

void Variables::restrict(Var x, const Domain& allowed) {
    x = resolve(x);
    const Domain& old = domains_[x.index()];
    Domain left = intersection(old, domain_through(inverse_of(x), allowed));
    if (left.size() != old.size()) narrow_root(x.index(), std::move(left));
}

void Variables::enforce(Atom atom) {
    atom = resolve(atom);
    if (atom.index() == 0) {
        failed_ = failed_ || atom.same_as(never);
        return;
    }
    restrict(plain(atom), values_where(atom));
}

bool Variables::merge(Var x, Var y) {
    x = resolve(x);
    y = resolve(y);
    if (x.index() == y.index()) {
        const bool same_sign = x.side == y.side;
        if (same_sign) enforce(Var(x.offset) == y.offset);
        return same_sign;
    }
    if (x.index() > y.index()) std::swap(x, y);  // the older one stays, and it is the user's
    if (!x.is_constant() && is_pinned(y)) {
        if (is_pinned(x)) return false;
        std::swap(x, y);
    }
    restrict(x, domain(y));
    link(y.index(), substituted(inverse_of(y), resolve(x)));
    domains_[y.index()] = Domain(0, 0);
    ++changes_;
    return true;
}

bool Variables::merge(Atom a, Atom b) {
    a = resolve(a);
    b = resolve(b);
    if (a.index() > b.index()) std::swap(a, b);
    if (a.index() == 0) {
        enforce(a.same_as(always) ? b : !b);
        return true;
    }
    if (a.same_as(b)) return true;
    return is_boolean(plain(a)) && is_boolean(plain(b)) && merge(as_number(a), as_number(b));
}

}  // namespace bezzel::presolve
