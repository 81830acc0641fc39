#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/bit_matrix/search.hpp>
#include <bezzel/solvers/bit_matrix/walk.hpp>

namespace bezzel {

BitMatrix compile_bit_matrix(const Collector& collector) {
    const bit_matrix::Budget any_that_fits{.checks = unlimited_work, .bytes = 256U << 20};
    auto matrix = std::make_shared<bit_matrix::Matrix>();
    if (const auto misfit = bit_matrix::compile(collector, any_that_fits, *matrix)) {
        throw Error("the bit-matrix solver " + *misfit);
    }
    return matrix;
}

BitMatrix bit_matrix_if_it_pays(const Collector& collector) {
    // A search for one solution may be over at once, so it must not wait long for the compiler.
    const bool brief = collector.goal() == Goal::one || collector.options().limit;
    const bit_matrix::Budget budget{
        .checks = brief ? 1U << 18 : 1U << 22,
        .bytes = brief ? 16U << 20 : 64U << 20,
        .match_the_store = collector.options().inference != Inference::forward_checking};
    auto matrix = std::make_shared<bit_matrix::Matrix>();
    return bit_matrix::compile(collector, budget, *matrix) ? nullptr : matrix;
}

BitMatrixSearch::BitMatrixSearch(Collector& collector, BitMatrix matrix)
    : collector_(collector),
      matrix_(std::move(matrix)),
      walk_(std::make_unique<bit_matrix::Walk>(*matrix_)) {
    restart_under({});
}

BitMatrixSearch::~BitMatrixSearch() = default;

void BitMatrixSearch::restart_under(std::span<const Atom> atoms) { walk_->restart_under(atoms); }

Outcome BitMatrixSearch::run(std::uint64_t work) {
    if (matrix_->graph.interrupted) return Outcome::stopped;
    constexpr std::uint64_t steps_between_clock_readings = 4096;
    const std::uint64_t bytes_per_work_unit = 256;
    const std::uint64_t steps =
        work / (1 + matrix_->row_bytes() / bytes_per_work_unit) * 2 + (work > 0 ? 1 : 0);
    for (const std::uint64_t start = walk_->steps; !walk_->is_over();) {
        const std::uint64_t taken = walk_->steps - start;
        if (collector_.deadline().passed()) return Outcome::stopped;
        if (taken >= steps) return Outcome::paused;
        const Count found = walk_->advance(std::min(steps - taken, steps_between_clock_readings));
        if (found == 0) continue;
        const bool wants_more = matrix_->only_counts ? collector_.add_count(found)
                                                     : collector_.offer(walk_->solution());
        if (!wants_more) return Outcome::stopped;
    }
    return Outcome::exhausted;
}

std::optional<std::vector<Atom>> BitMatrixSearch::branches_under(std::span<const Atom> atoms) {
    std::vector<Atom> branches;
    restart_under(atoms);
    while (!walk_->is_over() &&
           (walk_->at_root || std::has_single_bit(walk_->branches[0].untried))) {
        if (walk_->advance(1) > 0) return branches;
    }
    if (walk_->is_over()) return std::nullopt;

    const bit_matrix::Branch& branch = walk_->branches[0];
    if (branch.lane >= matrix_->first_hidden_lane) return branches;
    const bit_matrix::Lane lane = matrix_->lanes[branch.lane];
    for (std::uint64_t rest = branch.untried; rest != 0; rest &= rest - 1) {
        const int choice = matrix_->members[lane.first + std::countr_zero(rest)];
        const auto [variable, value] = matrix_->graph.choices[choice];
        branches.push_back(collector_.model().var(variable) == value);
    }
    if (lane.descending) std::ranges::reverse(branches);
    return branches;
}

Stats BitMatrixSearch::stats() const {
    return {.solver = "bit-matrix",
            .nodes = walk_->decisions,
            .failures = walk_->failures,
            .propagations = walk_->steps};
}

}  // namespace bezzel
