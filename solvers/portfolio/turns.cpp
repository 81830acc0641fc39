#include <bezzel/solvers/portfolio/turns.hpp>

namespace bezzel {

namespace {

constexpr double sweeper_share = 0.4;
constexpr double sweeper_fades = 1.5e7;
constexpr double shortest_turn = 50'000;
constexpr double longest_turn = 2'000'000;

}  // namespace

void Turns::add(Role role, Make make) {
    players_.push_back({role, std::move(make)});
    // Setting up a second engine is wasted on a model that the main search settles at once.
    if (role == Role::sweeper) {
        players_.back().due =
            2 * shortest_turn + 20.0 * static_cast<double>(collector_.model().constraints().size());
    }
}

double Turns::share_of(const Player& player) const {
    if (player.role == Role::main) return 1;
    if (player.role == Role::sweeper) {
        const double work_left = (1 - player.explored) / player.pace;
        if (work_left < 4 * std::max(work_, 1e7)) return 4;
        // If plain search wins at all it mostly wins early, and seldom where a heuristic is wanted.
        if (!collector_.model().heuristics().empty()) return 0.02;
        return std::clamp(sweeper_fades / work_, 0.1, sweeper_share);
    }
    // In a long run the main search is unlikely to finish, and a better solution is all there is.
    const double least = std::clamp(work_ / 4e8, 0.1, 1.0);
    const double recent = (player.work_at_last_gain + 4 * shortest_turn) / player.work;
    return std::clamp(2 * recent * recent, least, 2.0);
}

Outcome Turns::play(Player& player, std::uint64_t work) {
    const Value cutoff = collector_.cutoff();
    const Outcome outcome = player.search->run(work);
    const auto spent = static_cast<double>(work);
    work_ += spent;
    player.work += spent;
    if (collector_.cutoff() < cutoff) player.work_at_last_gain = player.work;
    const double before = std::exchange(player.explored, player.search->explored());
    player.pace = (player.pace + (player.explored - before) / spent) / 2;
    player.due += spent / share_of(player);
    return outcome;
}

Outcome Turns::run(std::uint64_t work) {
    for (const double end = work_ + static_cast<double>(work); work_ < end;) {
        if (collector_.deadline().passed()) return Outcome::stopped;
        const auto next = std::ranges::min_element(players_, {}, &Player::due);
        if (!next->search) next->search = next->make();
        if (!next->search) {
            players_.erase(next);
            continue;
        }
        const double turn = std::clamp(work_ / 32, shortest_turn, longest_turn);
        const Outcome outcome = play(*next, static_cast<std::uint64_t>(turn));
        if (outcome == Outcome::exhausted) return outcome;
        // One that stops before the deadline has given up, and the others go on without it.
        if (outcome == Outcome::stopped && next->role == Role::main) return outcome;
        if (outcome == Outcome::stopped) next->due = std::numeric_limits<double>::infinity();
    }
    return Outcome::paused;
}

Stats Turns::stats() const {
    Stats total;
    for (const Player& player : players_) {
        if (player.search) total += player.search->stats();
    }
    return total;
}

}  // namespace bezzel
