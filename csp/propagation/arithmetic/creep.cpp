// Each row *pushes* the lower bound of one side, and *reads* those of others. The sides that keep
// moving are eliminated one by one, as in Fourier and Motzkin's method: a row that pushes the side
// is added to each row that reads it. Where the first row also reads what the second pushes, a
// cycle has closed. Their sum then gives the limit over the reals, and the first whole point
// between the two gives the limit where only rounding drives the bounds on.

#include <deque>
#include <map>
#include <numeric>
#include <tuple>

#include <bezzel/csp/propagation/arithmetic/creep.hpp>
#include <bezzel/csp/propagation/arithmetic/lattice.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel {

namespace {

/// Its terms are in the order of their variables, each of which stands once, with a positive
/// coefficient.
struct Row : Inequality {
    int pushed = 0;
    bool eliminated = false;

    /// 0 if it does not read that side.
    [[nodiscard]] Value coefficient_of(int side) const {
        const auto term =
            std::ranges::lower_bound(terms, side, {}, [](const Term& t) { return t.var.side; });
        return term != terms.end() && term->var.side == side ? term->coefficient : 0;
    }
    [[nodiscard]] Value push() const { return coefficient_of(pushed ^ 1); }
};

Wide magnitude(Wide number) { return number < 0 ? -number : number; }

/// A sum of multiples of rows.
class Combination {
public:
    /// False if the bound could overflow.
    bool add(Value factor, const Inequality& row) {
        if (magnitude(row.bound) > (Wide{1} << 123) / factor) return false;
        for (const auto& [coefficient, x] : row.terms)
            coefficients_[x.index()] += Wide{x.is_negated() ? -factor : factor} * coefficient;
        bound_ += factor * row.bound;
        conditions_.insert(conditions_.end(), row.conditions.begin(), row.conditions.end());
        return true;
    }

    /// Divides by the common factor of the moving terms, and rounds down. Any other term that it
    /// does not divide is taken at its least. None if the numbers are too large.
    std::optional<Row> finish(const Store& store, int pushed, const auto& is_moving) && {
        Wide size = 0;
        Value factor = 0;
        std::erase_if(coefficients_, [](const auto& entry) { return entry.second == 0; });
        for (const auto& [index, coefficient] : coefficients_) {
            if ((size += magnitude(coefficient)) > max_value) return std::nullopt;
            if (is_moving(index)) factor = std::gcd(factor, static_cast<Value>(coefficient));
        }
        factor = std::max<Value>(factor, 1);
        Row row{{.conditions = std::move(conditions_)}, pushed};
        for (const auto& [index, signed_coefficient] : coefficients_) {
            const Var x = signed_coefficient > 0 ? Var::numbered(index) : -Var::numbered(index);
            const auto coefficient = static_cast<Value>(magnitude(signed_coefficient));
            if (coefficient % factor == 0) {
                row.terms.push_back({coefficient / factor, x});
            } else {
                bound_ -= Wide{coefficient} * store.min(x);
                row.conditions.push_back(x >= store.min(x));
            }
        }
        row.bound = floor_quotient(bound_, factor);
        std::erase_if(row.conditions, [](Atom atom) { return atom.index() == 0; });
        return row;
    }

private:
    std::map<int, Wide> coefficients_;  // by variable
    Wide bound_ = 0;
    std::vector<Atom> conditions_;
};

class Elimination {
public:
    Elimination(Store& store, std::span<const Event> events, const RowBehind& row_behind)
        : store_(store), work_left_(work_per_event * std::ssize(events)) {
        const std::vector<Event> pushes = distinct_pushes(events);
        for (const Event& event : pushes) moving_.try_emplace(event.side);
        for (const Event& event : pushes) {
            Inequality given;
            row_behind(event, given);
            Combination one;
            const auto holds = [&](Atom atom) { return store.is_true(atom); };
            if (!std::ranges::all_of(given.conditions, holds) || !one.add(1, given)) continue;
            if (auto row = finish(std::move(one), event.side)) keep(*std::move(row));
            if (work_left_ < 0) break;
        }
    }

    bool run() {
        for (const int side : order()) {
            if (!eliminate(side)) return false;
        }
        return true;
    }

private:
    static constexpr std::ptrdiff_t work_per_event = 32;

    struct Side {
        std::vector<std::size_t> pushers, readers;  // rows
    };

    /// One event for each row that has pushed a side that keeps moving.
    static std::vector<Event> distinct_pushes(std::span<const Event> events) {
        std::vector<Event> all;
        std::ranges::copy_if(events, std::back_inserter(all), [](const Event& event) {
            return event.kind == Event::Kind::bound && event.because == Cause::Kind::lazy &&
                   event.source != Event::nobody;
        });
        const auto key = [](const Event& e) { return std::tuple(e.side, e.source, e.data); };
        std::ranges::sort(all, {}, key);
        std::vector<Event> distinct;
        for (auto first = all.begin(); first != all.end();) {
            constexpr int fewest_moves = 6;
            const auto end =
                std::ranges::upper_bound(first, all.end(), first->side, {}, &Event::side);
            if (end - first >= fewest_moves)
                std::ranges::unique_copy(first, end, std::back_inserter(distinct), {}, key);
            first = end;
        }
        return distinct;
    }

    /// The sides that are pushed without rounding go first, since eliminating those loses nothing.
    /// Shuffling keeps the rows of a long cycle short.
    [[nodiscard]] std::vector<int> order() const {
        std::vector<std::tuple<bool, std::uint64_t, int>> keys;
        for (const auto& [side, uses] : moving_) {
            const auto rounds = [&](std::size_t row) { return rows_[row].push() > 1; };
            keys.emplace_back(std::ranges::any_of(uses.pushers, rounds), Random(side).next(), side);
        }
        std::ranges::sort(keys);
        std::vector<int> sides;
        for (const auto& key : keys) sides.push_back(std::get<2>(key));
        return sides;
    }

    std::optional<Row> finish(Combination sum, int pushed) {
        auto row = std::move(sum).finish(store_, pushed, [&](int index) {
            return moving_.contains(2 * index) || moving_.contains(2 * index + 1);
        });
        const std::size_t work = 1 + (row ? row->terms.size() + row->conditions.size() : 0);
        work_left_ -= static_cast<std::ptrdiff_t>(work);
        store_.spend(work);
        return row;
    }

    void keep(Row row) {
        if (row.push() == 0) return;
        moving_[row.pushed].pushers.push_back(rows_.size());
        for (const Term& term : row.terms) {
            const auto read = moving_.find(term.var.side);
            if (read != moving_.end() && term.var.side != (row.pushed ^ 1))
                read->second.readers.push_back(rows_.size());
        }
        rows_.push_back(std::move(row));
    }

    bool eliminate(int side) {
        Side uses = moving_[side];
        const auto is_gone = [&](std::size_t row) { return rows_[row].eliminated; };
        std::erase_if(uses.pushers, is_gone);
        std::erase_if(uses.readers, is_gone);
        if (uses.pushers.empty()) return true;  // its readers take it as it stands
        constexpr std::size_t most_pushers = 4;
        for (const std::size_t pusher : uses.pushers) rows_[pusher].eliminated = true;
        uses.pushers.resize(std::min(uses.pushers.size(), most_pushers));
        for (const std::size_t reader : uses.readers) {
            rows_[reader].eliminated = true;
            for (const std::size_t pusher : uses.pushers) {
                if (work_left_ < 0) return true;
                if (!substitute(rows_[pusher], rows_[reader])) return false;
            }
        }
        return true;
    }

    bool substitute(const Row& pusher, const Row& reader) {
        const Value read = reader.coefficient_of(pusher.pushed);
        const Value common = std::gcd(read, pusher.push());
        Combination sum;
        const bool fits = sum.add(read / common, pusher) && sum.add(pusher.push() / common, reader);
        std::optional<Row> row = fits ? finish(std::move(sum), reader.pushed) : std::nullopt;
        if (pusher.coefficient_of(reader.pushed) > 0) {
            if ((row && !enforce(*row)) || !jump_to_whole_point(pusher, reader)) return false;
        }
        if (row) keep(*std::move(row));
        return true;
    }

    /// What is left of the bound with every term at its least, but for those on `x` and `y`.
    [[nodiscard]] Wide room_in(const Row& row, Var x, Var y = {}) const {
        Wide room = row.bound;
        for (const auto& [coefficient, z] : row.terms) {
            if (z.index() != x.index() && z.index() != y.index())
                room -= Wide{coefficient} * store_.min(z);
        }
        return room;
    }

    void explain_room(const Row& row, Reason& reason, Var x, Var y = {}) const {
        for (const Atom condition : row.conditions) reason.add(condition);
        for (const auto& [coefficient, z] : row.terms) {
            if (z.index() != x.index() && z.index() != y.index()) reason.add(z >= store_.min(z));
        }
    }

    /// The pushed side may have cancelled, or changed its sign if the cycle drives it ever faster.
    bool enforce(const Row& row) {
        const Var x = Var::of_side(row.push() > 0 ? row.pushed ^ 1 : row.pushed);
        const Value coefficient = row.coefficient_of(x.side);
        const Wide room = room_in(row, x);
        const auto why = [&](Reason& reason) { explain_room(row, reason, x); };
        if (coefficient == 0) return room >= 0 || store_.fail(why);
        const Wide most =
            std::clamp<Wide>(floor_quotient(room, coefficient), store_.min(x) - 1, store_.max(x));
        return store_.set_max(x, static_cast<Value>(most), why);
    }

    /// `below` pushes y and reads x, and `above` pushes x and reads y.
    bool jump_to_whole_point(const Row& below, const Row& above) {
        const Var x = Var::of_side(above.pushed);
        const Var y = Var::of_side(below.pushed);
        if (below.push() == 1 && above.push() == 1) return true;
        const Value from = store_.min(x);
        // With the two minima for the origin, the offsets are about as small as the coefficients.
        const auto line = [&](Value slope, Wide offset, Value divisor) {
            return Line{slope, offset + Wide{slope} * from - Wide{divisor} * store_.min(y),
                        divisor};
        };
        const Line low = line(below.coefficient_of(x.side), -room_in(below, x, y), below.push());
        const Line high = line(above.push(), room_in(above, x, y), above.coefficient_of(y.side));
        if (std::max(magnitude(low.offset), magnitude(high.offset)) > Line::largest_offset)
            return true;
        constexpr int work_of_a_search = 64;
        work_left_ -= work_of_a_search;
        store_.spend(work_of_a_search);
        const Value step = first_whole_point(low, high, store_.max(x) - from);
        return store_.set_min(x, from + step, [&](Reason& reason) {
            reason.add(x >= from);
            explain_room(below, reason, x, y);
            explain_room(above, reason, x, y);
        });
    }

    Store& store_;
    std::ptrdiff_t work_left_;
    std::map<int, Side> moving_;
    std::deque<Row> rows_;
};

}  // namespace

bool end_creep(Store& store, std::span<const Event> events, const RowBehind& row_behind) {
    return Elimination(store, events, row_behind).run();
}

}  // namespace bezzel
