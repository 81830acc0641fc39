#pragma once

#include <vector>

#include <bezzel/csp/propagation/store.hpp>

namespace bezzel {

/// Keeps a long reason once for all the changes that follow from it, until backtracking.
class SharedReasons {
public:
    /// Pass the result to each change, and its data on to `recall` from Propagator::explain.
    Lazy keep(Store& store, std::invocable<Reason&> auto why) {
        if (!store.learning() || store.level() == 0) return {};
        const std::uint64_t begin = size_;
        atoms_.resize(begin);
        Reason reason(atoms_);
        why(reason);
        store.set(size_, atoms_.size());
        return {begin << 32 | (size_ - begin)};
    }

    void recall(std::uint64_t data, Reason& reason) const {
        for (const Atom atom : std::span(atoms_).subspan(data >> 32, data & UINT32_MAX))
            reason.add(atom);
    }

private:
    std::vector<Atom> atoms_;
    std::uint64_t size_ = 0;
};

}  // namespace bezzel
