// How the eight symmetries of the board act on splits.
//
// Odd n: mirrors keep the parity of a line, so the even rows, and likewise the even columns, are
// taken only where they are no greater than their reversal. Transposing exchanges the two.
//
// Even n: mirrors exchange even and odd lines, so an odd choice takes the rank of its reversal.
// The half turn then exchanges the ranks of the even and the odd rows, and transposing exchanges
// rows and columns. A mirror swaps the colours, which pairs each family with another or with
// itself.
#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include <bezzel/solvers/queens/split/family.hpp>

namespace bezzel::queens::split {
namespace {

LineSet reversed(LineSet set, int lines) {
    LineSet result = 0;
    for (int line = 0; line < lines; ++line) result |= (set >> line & 1U) << (lines - 1 - line);
    return result;
}

struct Standing {
    LineSet rank;
    std::uint32_t weight;  ///< 0 leaves the set out.
};

/// Weighs a set against its image under a mirror, keeping the smaller of the two.
Standing against(LineSet set, LineSet image) {
    if (set == image) return {set, 1};
    return {std::min(set, image), set < image ? 2U : 0U};
}

/// Rules out sets of lines that lie too near the centre for the crowded colour's queens. With the
/// centre as origin, the sum of (x + y)^2 + (x - y)^2 over them is twice that of x^2 + y^2, so
/// their lines fix it; and it is at least what distinct diagonals give when packed about the
/// centre.
class SpreadBound {
public:
    explicit SpreadBound(const Family& family) : n_(family.n()) {
        const int white = 2 * family.queens_on(0, 1);
        is_black_ = n_ - white > white;
        const int queens = std::max(white, n_ - white);
        // Coordinates are doubled to keep them whole, which multiplies every square by four.
        slack_ = -4 * (queens * queens * queens - queens) / 3;
        for (const int parity : {0, 1}) {
            const int lines = line_count(n_, parity);
            std::vector<int> squares(lines);
            for (int line = 0; line < lines; ++line) squares[line] = square(parity, line);
            std::sort(squares.rbegin(), squares.rend());
            const int taken = family.queens_on(parity, is_black_ ? parity : 1 - parity);
            widest_[parity] = std::accumulate(squares.begin(), squares.begin() + taken, 0);
            slack_ += 2 * widest_[parity];
        }
    }

    /// Whether these black lines could do, if the other three choices were the widest possible.
    [[nodiscard]] bool allows(int parity, LineSet black) const {
        const LineSet crowded = is_black_ ? black : all_lines(line_count(n_, parity)) & ~black;
        int spread = 0;
        for (LineSet rest = crowded; rest != 0; rest &= rest - 1) {
            spread += square(parity, std::countr_zero(rest));
        }
        return widest_[parity] - spread <= slack_;
    }

private:
    [[nodiscard]] int square(int parity, int line) const {
        const int x = 2 * (2 * line + parity) - (n_ - 1);
        return x * x;
    }

    int n_;
    bool is_black_;  ///< Whether black is the crowded colour.
    int slack_;      ///< By how much the widest choices of all pass the bound.
    std::array<int, 2> widest_{};
};

template <class StandingOf>
Choices make_choices(const Family& family, int parity, StandingOf standing_of) {
    const int lines = line_count(family.n(), parity);
    const int black_lines = family.queens_on(parity, parity);
    const SpreadBound bound(family);
    std::vector<std::pair<LineSet, LineSet>> ranked;
    for (LineSet set = 0; set <= all_lines(lines); ++set) {
        if (std::popcount(set) != black_lines || !bound.allows(parity, set)) continue;
        const Standing standing = standing_of(set);
        if (standing.weight > 0) ranked.emplace_back(standing.rank, set);
    }
    std::sort(ranked.begin(), ranked.end());

    Choices choices;
    for (const auto& [rank, set] : ranked) {
        choices.black.push_back(set);
        choices.white.push_back(all_lines(lines) & ~set);
        choices.rank.push_back(rank);
        choices.weight.push_back(standing_of(set).weight);
    }
    return choices;
}

}  // namespace

std::size_t Choices::count_up_to(LineSet highest_rank) const {
    return std::upper_bound(rank.begin(), rank.end(), highest_rank) - rank.begin();
}

Family::Family(int n, int queens) : n_(n), queens_(queens) {
    const int lines = line_count(n, 0);
    if (n % 2 == 1) {
        const auto mirrored = [&](LineSet set) { return against(set, reversed(set, lines)); };
        const auto plain = [](LineSet set) { return Standing{set, 1}; };
        leads_ = make_choices(*this, 0, mirrored);
        choices_ = {leads_, make_choices(*this, 1, plain)};
        return;
    }

    const bool own_mirror = 2 * queens == lines;
    const auto mirrored = [&](LineSet set) {
        return own_mirror ? against(set, all_lines(lines) & ~set) : Standing{set, 2};
    };
    const auto even = [&](LineSet set) { return Standing{mirrored(set).rank, 1}; };
    const auto odd = [&](LineSet set) { return even(reversed(set, lines)); };
    leads_ = make_choices(*this, 0, mirrored);
    choices_ = {make_choices(*this, 0, even), make_choices(*this, 1, odd)};
}

std::vector<Family> Family::all(int n) {
    const int lines = line_count(n, 0);
    const bool odd = n % 2 == 1;
    std::vector<Family> families;
    for (int queens = odd ? 1 : 0; queens <= (odd ? lines : lines / 2); ++queens) {
        Family family(n, queens);
        if (family.leads().size() > 0) families.push_back(std::move(family));
    }
    return families;
}

int Family::queens_on(int row_parity, int column_parity) const {
    if (row_parity != column_parity) return line_count(n_, 0) - queens_;
    return row_parity == 0 ? queens_ : queens_ - n_ % 2;
}

std::size_t Family::allowed(int parity, std::size_t lead) const {
    const Choices& all = choices_[parity];
    return is_ranked(parity) ? all.count_up_to(leads_.rank[lead]) : all.size();
}

}  // namespace bezzel::queens::split
