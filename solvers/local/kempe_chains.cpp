#include <bezzel/solvers/local/kempe_chains.hpp>

namespace bezzel::local {

KempeChains::KempeChains(Walk& walk)
    : walk_(walk), evaluator_(walk.evaluator), seats_(walk.graph.limit()) {
    const Graph& graph = walk.graph;
    int seen = -1;
    for (const Graph::Node& bucket : graph.nodes) {
        if (bucket.histogram <= seen || !bucket.is_demand || bucket.form.constant != -1) continue;
        seen = bucket.histogram;
        for (const Graph::Source& source : graph.histograms[seen]) add_seats(source);
    }
    for (std::vector<Seat>& seats : seats_)
        std::ranges::stable_sort(seats, {}, [](const Seat& seat) { return seat.partner >= 0; });
    find_roles();
}

/// A sum that an all_different is over does not tell two inputs apart.
void KempeChains::find_roles() {
    const Wiring& wiring = *walk_.wiring;
    for (int input = 0; input < std::ssize(seats_); ++input) {
        std::uint64_t& role = roles_.emplace_back();
        const auto mix = [&](Value number) { role = Random(role + number).next(); };
        const auto mix_all = [&](std::span<const Wiring::Reader> readers) {
            for (const auto& [coefficient, node] : readers) {
                if (std::ranges::count(seats_[input], node, &Seat::source) == 0)
                    mix(coefficient), mix(node);
            }
        };
        for (const Wiring::Stage stage : {Wiring::early, Wiring::late}) {
            const Wiring::Outlet& outlet = wiring.outlet(input, stage);
            mix_all(wiring.sums(outlet));
            mix_all(wiring.histograms(outlet));
            for (Value i = 0; covers(input) && std::cmp_less(i, outlet.width); ++i)
                mix(outlet.first_value + i), mix_all(wiring.column(outlet, outlet.first_value + i));
        }
    }
}

void KempeChains::add_seats(const Graph::Source& source) {
    const int inputs = walk_.graph.limit();
    if (source.node < inputs)
        return seats_[source.node].push_back({source.node, -1, source.offset, 1, 0});
    const Graph::Node& sum = walk_.graph.nodes[source.node];
    const std::vector<Graph::Term>& terms = sum.form.terms;
    const auto is_plain = [&](const Graph::Term& term) {
        return !term.is_statement && term.node < inputs;
    };
    if (sum.kind != Graph::Kind::sum || sum.histogram >= 0 || !std::ranges::all_of(terms, is_plain))
        return;
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const Graph::Term& other = terms[(i + 1) % terms.size()];
        seats_[terms[i].node].push_back({source.node, terms.size() > 1 ? other.node : -1,
                                         source.offset, terms[i].coefficient, other.coefficient});
    }
}

int KempeChains::bucket_after(const Seat& seat, Change change) const {
    return static_cast<int>(seat.offset + evaluator_.value(seat.source) +
                            seat.coefficient * (change.value - evaluator_.value(change.input)));
}

/// The input that has this coefficient in a member of a bucket, or -1.
int KempeChains::input_behind(int member, Value coefficient) const {
    if (member < std::ssize(seats_)) return coefficient == 1 ? member : -1;
    for (const Graph::Term& term : walk_.graph.nodes[member].form.terms) {
        if (term.coefficient == coefficient && term.node < std::ssize(seats_)) return term.node;
    }
    return -1;
}

bool KempeChains::is_moving(int input) const {
    return std::ranges::find(chain_, input, &Change::input) != chain_.end();
}

std::span<const Change> KempeChains::chain(Change first, std::size_t longest, bool relocates) {
    chain_.assign(1, first);
    for (std::size_t link = 0; link < chain_.size(); ++link) {
        const Change change = chain_[link];
        const Value step = change.value - evaluator_.value(change.input);
        for (const Seat& seat : seats_[change.input]) {
            if (relocates && seat.partner >= 0) break;
            walk_.effort += 2;
            const int bucket = bucket_after(seat, change);
            if (!evaluator_.is_demand(bucket)) continue;  // the value that all may have
            for (const int member : evaluator_.members(bucket)) {
                const int rival = input_behind(member, seat.coefficient);
                if (is_moving(rival)) continue;
                if (rival < 0 || chain_.size() == longest) return {};
                if (link == 0 && seat.partner < 0 && roles_[rival] == roles_[change.input])
                    return {};
                const Value value = evaluator_.value(rival) - step;
                if (!walk_.allows(rival, value)) return {};
                chain_.push_back({rival, value});
            }
        }
    }
    taken_.clear();
    for (std::size_t link = 0, links = chain_.size(); relocates && link < links; ++link) {
        if (can_relocate(chain_[link].input) && !relocate(chain_[link])) return {};
    }
    return chain_;
}

bool KempeChains::is_free(int bucket, const Seat& seat) const {
    const auto leaves = [&](int member) {
        return is_moving(input_behind(member, seat.coefficient));
    };
    return std::ranges::all_of(evaluator_.members(bucket), leaves) &&
           std::ranges::count(taken_, bucket) == 0;
}

/// Leaves the partner as it is if that will do, and else tries its values from one at random.
bool KempeChains::relocate(Change change) {
    constexpr Value most_tried = 32;
    const Seat& seat = seats_[change.input].back();
    if (is_moving(seat.partner)) return true;
    const Domain& domain = walk_.domain(seat.partner);
    const Value now = evaluator_.value(seat.partner);
    const int straight = bucket_after(seat, change);
    Value value = now;
    for (Value tries = 0; tries < most_tried; ++tries, ++walk_.effort) {
        const auto bucket = static_cast<int>(straight + seat.partner_coefficient * (value - now));
        if (is_free(bucket, seat) && walk_.allows(seat.partner, value)) {
            taken_.push_back(bucket);
            if (value != now) chain_.push_back({seat.partner, value});
            return true;
        }
        value = tries == 0             ? walk_.any_value(seat.partner)
                : value < domain.max() ? value + 1
                                       : domain.min();
    }
    return false;
}

}  // namespace bezzel::local
