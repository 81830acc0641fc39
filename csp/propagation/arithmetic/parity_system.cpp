// Parity rows are linear equations modulo 2, on which clauses alone need exponential time.
// Gauss-Jordan elimination keeps them in a form in which each row has a *basic* variable that no
// other row has, and picks a new one whenever that is fixed. All that follows from the rows
// together then follows from one of them. Any such form will do, so backtracking undoes nothing
// (Han and Jiang, "When Boolean satisfiability meets Gaussian elimination in a simplex way", 2012).

#include <map>
#include <numeric>

#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/propagation/arithmetic/parity_system.hpp>
#include <bezzel/csp/propagation/backoff.hpp>

namespace bezzel {

namespace {

using Bits = std::vector<std::uint64_t>;

bool has(const Bits& bits, std::size_t i) { return (bits[i / 64] >> i % 64 & 1) != 0; }
void flip(Bits& bits, std::size_t i) { bits[i / 64] ^= std::uint64_t{1} << i % 64; }

/// Rows that are connected by their variables. Column 0 is `always`, and a row says that an even
/// number of its columns hold.
class Matrix {
public:
    Matrix(std::vector<Atom> columns, const std::vector<std::vector<std::size_t>>& rows)
        : columns_(std::move(columns)), open_(columns_.size() / 64 + 1), true_(open_.size()) {
        for (const std::vector<std::size_t>& given : rows) {
            Row& row = rows_.emplace_back(Row{Bits(open_.size())});
            for (const std::size_t column : given) flip(row.bits, column);
        }
    }

    bool propagate(Store& store) {
        return backoff_.run(store, [&] {
            read_columns(store);
            for (Row& row : rows_) {
                if (!has(open_, row.basic)) pivot(store, row);
            }
            return std::ranges::all_of(rows_, [&](const Row& row) { return enforce(store, row); });
        });
    }

private:
    struct Row {
        Bits bits;
        std::size_t basic = 0;
    };

    void read_columns(const Store& store) {
        std::ranges::fill(open_, 0);
        std::ranges::fill(true_, 0);
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            if (!store.is_false(columns_[i])) flip(store.is_true(columns_[i]) ? true_ : open_, i);
        }
        store.spend((columns_.size() + rows_.size() * open_.size()) / 16);
    }

    void pivot(const Store& store, Row& row) {
        std::size_t word = 0;
        while (word < open_.size() && (row.bits[word] & open_[word]) == 0) ++word;
        if (word == open_.size()) return;
        row.basic = 64 * word + std::countr_zero(row.bits[word] & open_[word]);
        for (Row& other : rows_) {
            if (&other == &row || !has(other.bits, row.basic)) continue;
            std::ranges::transform(other.bits, row.bits, other.bits.begin(), std::bit_xor());
        }
        store.spend(rows_.size() * (2 + open_.size()) / 64);
    }

    /// What it forces is basic, so the other rows need not hear of it.
    bool enforce(Store& store, const Row& row) const {
        int open = 0;
        std::uint64_t held = 0;
        for (std::size_t word = 0; word < open_.size(); ++word) {
            if ((open += std::popcount(row.bits[word] & open_[word])) > 1) return true;
            held ^= row.bits[word] & true_[word];
        }
        const bool is_odd = std::popcount(held) % 2 == 1;
        const auto why = [&](Reason& reason) {
            for (std::size_t word = 0; word < open_.size(); ++word) {
                for (std::uint64_t bits = row.bits[word] & ~open_[word]; bits != 0;
                     bits &= bits - 1) {
                    const std::size_t i = 64 * word + std::countr_zero(bits);
                    reason.add(has(true_, i) ? columns_[i] : !columns_[i]);
                }
            }
        };
        if (open == 0) return !is_odd || store.fail(why);
        return store.enforce(is_odd ? columns_[row.basic] : !columns_[row.basic], why);
    }

    std::vector<Atom> columns_;
    std::vector<Row> rows_;
    Bits open_, true_;
    Backoff backoff_;
};

class ParitySystem final : public Propagator {
public:
    explicit ParitySystem(Engine& /*engine*/) : Propagator(Cost::linear) {}

    void add(Engine& engine, std::span<const Atom> atoms) {
        Given row;
        for (const Atom atom : atoms) {
            const BoolVar holds = engine.indicator(atom);
            if (engine.store().fixed(holds)) {
                row.is_odd ^= engine.store().value(holds) == 1;
                continue;
            }
            const Atom bound = engine.store().normal(holds);
            const auto [entry, is_new] = numbers_.try_emplace(bound.index(), columns_.size());
            if (is_new) {
                columns_.push_back(bound);
                engine.react_to(*this, holds, On::fixed, entry->second);
            }
            row.is_odd ^= !columns_[entry->second].same_as(bound);
            row.columns.push_back(entry->second);
        }
        if (!row.columns.empty()) given_.push_back(std::move(row));
    }

    bool start(Store& store) override {
        matrix_of_.assign(columns_.size(), none);
        for (const std::vector<const Given*>& rows : components()) add_matrix(rows);
        given_ = std::vector<Given>();
        stale_.resize(matrices_.size());
        std::iota(stale_.begin(), stale_.end(), 0);
        return matrices_.empty() ? retire(store) : propagate(store);
    }

    Reaction react(Store& /*store*/, const Event& event, int column) override {
        if (column >= std::ssize(matrix_of_) || matrix_of_[column] == none || caused(event))
            return Reaction::done;
        if (stale_.empty() || stale_.back() != matrix_of_[column])
            stale_.push_back(matrix_of_[column]);
        return Reaction::wake;
    }

    bool propagate(Store& store) override {
        std::vector<int> stale = std::exchange(stale_, {});
        std::ranges::sort(stale);
        return std::all_of(stale.begin(), std::unique(stale.begin(), stale.end()),
                           [&](int matrix) { return matrices_[matrix].propagate(store); });
    }

private:
    static constexpr int none = -1;
    struct Given {
        std::vector<int> columns;
        bool is_odd = true;
    };

    [[nodiscard]] std::vector<std::vector<const Given*>> components() const {
        std::vector<int> leader(columns_.size());
        std::iota(leader.begin(), leader.end(), 0);
        const auto find = [&](int column) {
            while (leader[column] != column) column = leader[column] = leader[leader[column]];
            return column;
        };
        for (const Given& row : given_) {
            for (const int column : row.columns) leader[find(column)] = find(row.columns[0]);
        }
        std::vector<std::vector<const Given*>> rows(columns_.size());
        for (const Given& row : given_) rows[find(row.columns[0])].push_back(&row);
        return rows;
    }

    /// Rows that form a tree gain nothing from being combined, and very many would take too long.
    void add_matrix(const std::vector<const Given*>& given) {
        std::vector<Atom> columns{always};
        std::map<int, std::size_t> places;
        std::vector<std::vector<std::size_t>> rows;
        std::size_t entries = 0;
        for (const Given* row : given) {
            rows.emplace_back(row->is_odd ? 1 : 0, 0);
            entries += row->columns.size();
            for (const int column : row->columns) {
                const auto [place, is_new] = places.try_emplace(column, columns.size());
                if (is_new) columns.push_back(columns_[column]);
                rows.back().push_back(place->second);
            }
        }
        constexpr std::size_t most_cells = 1 << 23;
        if (rows.size() < 2 || entries < rows.size() + places.size() ||
            rows.size() * columns.size() > most_cells)
            return;
        for (const auto& [column, place] : places)
            matrix_of_[column] = static_cast<int>(matrices_.size());
        matrices_.emplace_back(std::move(columns), rows);
    }

    std::vector<Atom> columns_;
    std::map<int, int> numbers_;  // of the columns, by variable
    std::vector<Given> given_;
    std::vector<Matrix> matrices_;
    std::vector<int> matrix_of_;  // by column
    std::vector<int> stale_;      // matrices in which a column has been fixed
};

}  // namespace

void add_to_parity_system(Engine& engine, std::span<const Atom> atoms) {
    engine.shared<ParitySystem>().add(engine, atoms);
}

}  // namespace bezzel
