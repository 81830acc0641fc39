#include <bezzel/solvers/lp/builder.hpp>

namespace bezzel::lp {

namespace {

constexpr int no_column = -1;

const Entry* entry_for(const Row& row, int column) {
    const auto entry = std::ranges::lower_bound(row.entries, column, {}, &Entry::column);
    return entry != row.entries.end() && entry->column == column ? &*entry : nullptr;
}

}  // namespace

Builder::Builder(const Store& store, std::int64_t room, std::optional<Var> cost)
    : store_(store), room_(room), cost_(cost), column_of_(store.variable_count(), no_column) {}

void Builder::identify(Atom a, Atom b) {
    if (!store_.two_valued(a.index())) std::swap(a, b);
    if (!store_.two_valued(a.index()) || store_.two_valued(b.index()) || is_cost(a.index())) return;
    if (store_.is_true(a) || store_.is_false(a)) return;
    meanings_.try_emplace(a.index(), store_.normal(a).side % 2 == 0 ? b : !b);
}

int Builder::add_column(Column::Kind kind, Atom atom, Interval root) {
    constexpr int entries_worth = 4;  // of the memory that a column takes
    room_ -= entries_worth;
    program_.columns.push_back({kind, atom, root});
    return static_cast<int>(program_.columns.size()) - 1;
}

Form Builder::of(Var x) {
    if (store_.fixed(x)) return store_.value(x);
    const Var raw = Var::numbered(x.index());
    const Interval range{store_.min(raw), store_.max(raw)};
    const auto seen = [&](const Form& form) {
        return std::move(Form(x.offset).add(x.is_negated() ? -1 : 1, form));
    };
    int& column = column_of_[x.index()];
    if (column != no_column) return seen(Form::of_column(column));
    if (const auto meaning = meanings_.find(x.index()); meaning != meanings_.end())
        return seen(range.min + of(meaning->second));
    // As a column of its own it could lie whole within its hole.
    if (range.max - range.min > 1 && store_.size(raw) == 2 && !is_cost(x.index()))
        return seen(range.min + (range.max - range.min) * of(raw >= range.max));
    column = add_column(Column::Kind::variable, raw >= 0, range);
    return seen(Form::of_column(column));
}

Form Builder::of(Atom atom) {
    if (store_.is_true(atom) || store_.is_false(atom)) return store_.is_true(atom) ? 1 : 0;
    atom = store_.normal(atom);
    if (atom.op == Atom::Op::not_equal || atom.side % 2 == 1) return 1 - of(!atom);
    const Var x = Var::of_side(atom.side);
    if (store_.max(x) - store_.min(x) == 1)
        return atom.value == store_.max(x) ? of(x) - store_.min(x) : store_.max(x) - of(x);
    if (atom.is_bound()) {
        atom.value = store_.next_value(x, atom.value);
    } else if (store_.size(x) == 2) {
        const Form higher = of(x >= store_.max(x));
        return atom.value == store_.max(x) ? higher : 1 - higher;
    }
    const auto [entry, is_new] =
        indicators_.try_emplace({atom.side, Atom::Op{atom.op}, atom.value});
    if (is_new) entry->second = add_column(Column::Kind::indicator, atom, {0, 1});
    return Form::of_column(entry->second);
}

Form Builder::auxiliary(Value min, Value max) {
    if (min >= max) return min;
    return Form::of_column(add_column(Column::Kind::auxiliary, always, {min, max}));
}

std::optional<Var> Builder::as_var(const Form& form) const {
    const std::optional<Row> row = form.as_row();
    if (!row || row->entries.size() > 1 || row->bound > max_value || row->bound < -max_value)
        return std::nullopt;
    const auto offset = static_cast<Value>(-row->bound);
    if (row->entries.empty()) return offset;
    const auto [number, sign] = row->entries[0];
    const Column& column = program_.columns[number];
    if (column.kind != Column::Kind::variable || std::abs(sign) != 1) return std::nullopt;
    return (sign > 0 ? column.var() : -column.var()) + offset;
}

std::optional<std::map<Value, Form>> Builder::by_value(const Form& form, Value most) {
    std::map<Value, Form> indicators;
    if (const std::optional<Var> x = as_var(form)) {
        if (store_.size(*x) > most) return std::nullopt;
        store_.for_each_value(*x, [&](Value v) { indicators.emplace(v, of(*x == v)); });
        return indicators;
    }
    const std::optional<Interval> values = range(form);
    if (!values || form.entries().size() != 1) return std::nullopt;
    const auto [number, coefficient] = form.entries()[0];
    const Column column = program_.columns[number];
    if (!column.is_binary()) return std::nullopt;
    const Form higher = Form::of_column(number) - column.root.min;
    indicators.emplace(values->max, coefficient > 0 ? higher : 1 - higher);
    indicators.emplace(values->min, coefficient > 0 ? 1 - higher : higher);
    return indicators;
}

std::optional<Interval> Builder::range(const Form& form) const {
    const std::optional<Row> row = form.as_row();
    if (!row || program_.magnitude(*row) > safe_magnitude) return std::nullopt;
    const auto [least, greatest] = program_.range(*row);
    if (least - row->bound < -max_value || greatest - row->bound > max_value) return std::nullopt;
    return Interval{static_cast<Value>(least - row->bound),
                    static_cast<Value>(greatest - row->bound)};
}

void Builder::add_row(const Form& form, bool equality) {
    std::optional<Row> row = form.as_row();
    if (!row || room_ < 0) return;
    row->equality = equality;
    if (!program_.simplify(*row)) return;
    constexpr int entries_worth = 4;  // of the memory that a row takes
    room_ -= entries_worth + std::ssize(row->entries);
    program_.rows.push_back(*std::move(row));
}

void Builder::at_most(const Form& a, const Form& b, const Form& unless) {
    Form excess = a - b;
    if (!unless.is_zero()) {
        // A "big M" that dwarfs the rest says next to nothing, and troubles the simplex method.
        constexpr Value largest_m = Value{1} << 40;
        const std::optional<Interval> values = range(excess);
        if (!values || values->max <= 0 || values->max > largest_m) return;
        excess.add(-values->max, unless);
    }
    add_row(excess, false);
}

void Builder::equal(const Form& a, const Form& b, const Form& unless) {
    if (unless.is_zero()) return add_row(a - b, true);
    at_most(a, b, unless);
    at_most(b, a, unless);
}

/// With an indicator for each value, exactly one is 1, and all else is a sum of them.
void Builder::tie_all_values(Var x, bool has_column, std::span<const Atom> atoms) {
    const auto sum_from = [&](Value first, auto weight) {
        Form total;
        store_.for_each_value(x, [&](Value v) {
            if (v >= first) total.add(weight(v), of(x == v));
        });
        return total;
    };
    const auto one = [](Value /*value*/) { return 1; };
    const Value min = store_.min(x);
    equal(sum_from(min, one), 1);
    if (has_column) equal(sum_from(min, [&](Value v) { return v - min; }), of(x) - min);
    for (const Atom atom : atoms) {
        if (atom.is_bound()) equal(sum_from(atom.value, one), of(atom));
    }
}

void Builder::tie_indicators(Var x, bool has_column) {
    std::vector<Atom> atoms;  // the bounds first, and each kind by value
    for (auto entry = indicators_.lower_bound({x.side, Atom::Op::at_least, INT64_MIN});
         entry != indicators_.end() && std::get<0>(entry->first) == x.side; ++entry)
        atoms.push_back(program_.columns[entry->second].atom);
    const auto bounds = std::ranges::count_if(atoms, &Atom::is_bound);
    const auto equalities = std::ssize(atoms) - bounds;
    constexpr int most_bounds_as_sums = 16;
    if (equalities > 0 && store_.size(x) <= 2 * (equalities + bounds) + 2 &&
        bounds <= most_bounds_as_sums)
        return tie_all_values(x, has_column, atoms);
    if (atoms.size() == 1 && !has_column) return;

    const Value min = store_.min(x);
    const Value max = store_.max(x);
    Form least = min;  // what the indicators leave of the range
    Form most = max;
    const auto below = [&](Value v) { return -store_.next_value(-x, 1 - v); };
    for (int i = 0; i < bounds; ++i) {
        const Value value = atoms[i].value;
        least.add(value - (i == 0 ? min : atoms[i - 1].value), of(atoms[i]));
        most.add(below(value) - (i + 1 == bounds ? max : below(atoms[i + 1].value)), of(!atoms[i]));
        if (i > 0) at_most(of(atoms[i]), of(atoms[i - 1]));
    }
    at_most(least, of(x));
    at_most(of(x), most);

    Form any;
    least = min;
    most = max;
    for (const Atom atom : std::span(atoms).subspan(bounds)) {
        any += of(atom);
        least.add(atom.value - min, of(atom));
        most.add(atom.value - max, of(atom));
    }
    at_most(any, 1);
    at_most(least, of(x));
    at_most(of(x), most);
}

/// The row that alone bounds the cost becomes the objective, and so leaves the matrix, where its
/// length and its large numbers would do harm.
void Builder::take_objective(Var cost) {
    if (store_.fixed(cost)) return;
    const Form itself = of(cost);
    const auto [column, sign] = itself.entries()[0];
    std::vector<Row>& rows = program_.rows;
    const auto bounds_cost = [&, column = column, sign = sign](const Row& row) {
        const Entry* entry = entry_for(row, column);
        return entry != nullptr && (row.equality || entry->coefficient * sign < 0);
    };
    program_.objective = *itself.as_row();
    program_.cost_weight = 1;
    if (std::ranges::count_if(rows, bounds_cost) != 1) return;

    const auto definition = std::ranges::find_if(rows, bounds_cost);
    const Value weight = -entry_for(*definition, column)->coefficient * sign;
    Form rest = -definition->bound;
    rest.add(1, definition->entries);
    std::optional<Row> objective = ((weight > 0 ? 1 : -1) * (rest + weight * itself)).as_row();
    if (!objective || program_.magnitude(*objective) > safe_magnitude) return;
    program_.objective = *std::move(objective);
    program_.cost_weight = std::abs(weight);
    rows.erase(definition);
}

Program Builder::finish() && {
    std::vector<bool> in_a_row(program_.columns.size());
    for (const Row& row : program_.rows) {
        for (const Entry& entry : row.entries) in_a_row[entry.column] = true;
    }
    room_ = INT64_MAX;  // the ties are few beside the indicators, which are paid for
    for (auto next = indicators_.begin(); next != indicators_.end();) {
        const Var x = Var::of_side(std::get<0>(next->first));
        const int column = column_of_[x.index()];
        tie_indicators(x, (column != no_column && in_a_row[column]) || is_cost(x.index()));
        next = indicators_.lower_bound({x.side + 1, Atom::Op::at_least, INT64_MIN});
    }
    if (cost_) take_objective(*cost_);
    return std::move(program_);
}

}  // namespace bezzel::lp
