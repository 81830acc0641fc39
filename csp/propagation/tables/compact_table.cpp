// Compact-Table (Demeulenaere et al., 2016). The rows that are still possible are a bit set, and
// each value has the bit set of the rows that use it. A value lives while the two sets meet. Words
// that have become zero are moved out of the way, so deep in the search a long table is as cheap
// as a short one.

#include <numeric>

#include <bezzel/csp/propagation/tables/compact_table.hpp>

namespace bezzel {

namespace {

class CompactTable final : public Propagator {
public:
    CompactTable(Engine& engine, const Vars& vars, const Tuples& rows, const ColumnValues& values)
        : words_((rows.size() + 63) / 64),
          possible_(words_),
          nonzero_(words_),
          nonzero_count_(words_),
          mask_(words_) {
        std::iota(nonzero_.begin(), nonzero_.end(), 0);
        for (std::size_t c = 0; c < vars.size(); ++c) {
            const std::size_t first = entries_.size();
            for (const Value value : values[c])
                entries_.push_back({value, static_cast<int>(entries_.size()), 0});
            columns_.push_back({vars[c], first, entries_.size(), entries_.size()});
            engine.react_to(*this, vars[c], On::domain, static_cast<int>(c));
        }
        uses_.resize(entries_.size() * words_);
        for (std::size_t r = 0; r < rows.size(); ++r) {
            const std::uint64_t bit = std::uint64_t{1} << r % 64;
            possible_[r / 64] |= bit;
            for (std::size_t c = 0; c < vars.size(); ++c) {
                const auto rank =
                    std::ranges::lower_bound(values[c], rows[r][c]) - values[c].begin();
                uses_[(columns_[c].begin + rank) * words_ + r / 64] |= bit;
            }
        }
    }

    bool start(Store& store) override {
        for (Column& column : columns_) column.changed = true;
        return propagate(store);
    }

    Reaction react(Store& /*store*/, const Event& event, int c) override {
        if (caused(event)) return Reaction::done;
        columns_[c].changed = true;
        return Reaction::wake;
    }

    bool propagate(Store& store) override {
        int updated = 0;
        const Column* last_updated = nullptr;
        for (Column& column : columns_) {
            if (!std::exchange(column.changed, false) || !drop_rows(store, column)) continue;
            ++updated;
            last_updated = &column;
            if (nonzero_count_ == 0) return store.fail(Lazy{no_row_left});
        }
        if (updated == 0) return true;
        for (Column& column : columns_) {
            // A column's own losses cannot take the rows of its other values.
            if (column.living_end - column.begin == 1 || (updated == 1 && &column == last_updated))
                continue;
            if (!drop_values(store, column)) return false;
        }
        return true;
    }

    /// Names lost values until each row that used the removed one is accounted for.
    void explain(const Past& past, Atom /*wanted*/, std::uint64_t removed,
                 Reason& reason) override {
        std::ranges::fill(mask_, ~std::uint64_t{0});
        if (removed != no_row_left) std::copy_n(&uses_[removed * words_], words_, mask_.begin());
        unexplained_.clear();
        for (std::size_t word = 0; word < words_; ++word) {
            if (mask_[word] != 0) unexplained_.push_back(word);
        }
        for (const bool fixed : {true, false}) {
            for (const Column& column : columns_) {
                const bool own = column.begin <= removed && removed < column.end;
                if (!own && past.fixed(column.var) == fixed) explain_column(past, column, reason);
            }
        }
    }

private:
    static constexpr std::uint64_t no_row_left = ~std::uint64_t{0};
    struct Entry {
        Value value;
        int number;   // of its bit set in `uses_`
        int witness;  // the word in which a row for it was last found
    };
    struct Column {
        Var var;
        std::size_t begin, living_end, end;  // in `entries_`, where the living ones come first
        bool changed = false;
    };

    [[nodiscard]] const std::uint64_t* uses(const Entry& entry) const {
        return &uses_[entry.number * words_];
    }

    /// Moves the living entries that fail `lives` behind the others, and returns where they begin.
    /// Which ones do cannot be predicted, so there is no branch.
    std::size_t sift(const Column& column, auto lives) {
        std::size_t end = column.begin;
        for (std::size_t e = column.begin; e < column.living_end; ++e) {
            const bool stays = lives(entries_[e]);
            std::swap(entries_[e], entries_[end]);
            end += stays ? 1 : 0;
        }
        return end;
    }

    /// Takes out the rows of the values that the column has lost. False if it has lost none.
    bool drop_rows(Store& store, Column& column) {
        const std::size_t old_end = column.living_end;
        const Value min = store.min(column.var);
        const std::uint64_t first_values = store.bits(column.var, min);
        const std::size_t end =
            store.max(column.var) - min < 63
                ? sift(column,
                       [&](Entry e) {
                           return (first_values >> std::min<std::uint64_t>(e.value - min, 63) &
                                   1) != 0;
                       })
                : sift(column, [&](Entry e) { return store.contains(column.var, e.value); });
        if (end == old_end) return false;
        store.set(column.living_end, end);

        const bool by_losses = old_end - end < end - column.begin;  // whichever list is shorter
        const std::size_t from = by_losses ? end : column.begin;
        const std::size_t to = by_losses ? old_end : end;
        std::size_t count = nonzero_count_;
        store.spend((count * (to - from) + old_end - column.begin) / 16);
        for (std::size_t k = count; k-- > 0;) {
            const int word = nonzero_[k];
            std::uint64_t used = 0;
            for (std::size_t e = from; e < to; ++e) used |= uses(entries_[e])[word];
            const std::uint64_t left = possible_[word] & (by_losses ? ~used : used);
            if (left == possible_[word]) continue;
            store.set(possible_[word], left);
            if (left == 0) std::swap(nonzero_[k], nonzero_[--count]);
        }
        if (count != nonzero_count_) store.set(nonzero_count_, count);
        return true;
    }

    bool has_row(Entry& entry) const {
        const std::uint64_t* used = uses(entry);
        constexpr std::size_t few_words = 8;
        if (words_ <= few_words) {  // trying them all is quicker than choosing among them
            std::uint64_t met = 0;
            for (std::size_t word = 0; word < words_; ++word) met |= used[word] & possible_[word];
            return met != 0;
        }
        if ((used[entry.witness] & possible_[entry.witness]) != 0) return true;
        for (const int word : std::span(nonzero_).first(nonzero_count_)) {
            if ((used[word] & possible_[word]) == 0) continue;
            entry.witness = word;
            return true;
        }
        return false;
    }

    bool drop_values(Store& store, Column& column) {
        const std::size_t old_end = column.living_end;
        const std::size_t end = sift(column, [&](Entry& entry) { return has_row(entry); });
        if (end != old_end) store.set(column.living_end, end);
        store.spend((nonzero_count_ * (old_end - end) + old_end - column.begin) / 16);
        for (std::size_t e = end; e < old_end; ++e) {
            const auto number = static_cast<std::uint64_t>(entries_[e].number);
            if (!store.remove(column.var, entries_[e].value, Lazy{number})) return false;
        }
        return true;
    }

    /// `mask_` holds the rows that are still to be accounted for.
    void explain_column(const Past& past, const Column& column, Reason& reason) {
        const Interval range{past.min(column.var), past.max(column.var)};
        int named = 0;
        for (std::size_t e = column.living_end; e < column.end && !unexplained_.empty(); ++e) {
            const Value value = entries_[e].value;
            if (range.min <= value && value <= range.max && past.contains(column.var, value))
                continue;
            std::uint64_t met = 0;
            const std::uint64_t* used = uses(entries_[e]);
            for (const std::size_t word : unexplained_) met |= mask_[word] & used[word];
            if (met == 0) continue;
            std::erase_if(unexplained_,
                          [&](std::size_t word) { return (mask_[word] &= ~used[word]) == 0; });
            reason.add(column.var != value);
            ++named;
        }
        if (named > 1 && range.min == range.max) {
            reason.atoms().resize(reason.atoms().size() - named);
            reason.add(column.var == range.min);
        }
    }

    std::size_t words_;
    std::vector<Column> columns_;
    std::vector<Entry> entries_;
    std::vector<std::uint64_t> uses_, possible_;
    std::vector<int> nonzero_;  // the numbers of the words, those that are not zero first
    std::size_t nonzero_count_;
    std::vector<std::uint64_t> mask_;
    std::vector<std::size_t> unexplained_;  // the words of `mask_` that are not zero, in `explain`
};

}  // namespace

void post_compact_table(Engine& engine, const Vars& vars, const Tuples& rows,
                        const ColumnValues& values) {
    engine.add<CompactTable>(vars, rows, values);
}

}  // namespace bezzel
