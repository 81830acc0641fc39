#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/completion.hpp>

namespace bezzel {

bool Completion::offer(Tuple values) {
    if (values.size() != decisions_.size()) {
        throw Error(
            fmt::format("there are {} decisions but {} values", decisions_.size(), values.size()));
    }
    std::vector<Atom> atoms;
    for (std::size_t i = 0; i < values.size(); ++i) atoms.push_back(decisions_[i] == values[i]);
    return offer_under(atoms);
}

bool Completion::offer_under(std::span<const Atom> atoms) {
    search_.restart_under(atoms);
    const auto variables = static_cast<std::uint64_t>(search_.engine().store().variable_count());
    return search_.run(100'000 + 100 * variables) != Outcome::stopped;
}

}  // namespace bezzel
