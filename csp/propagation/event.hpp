// What the store writes down about each change to a domain: what changed, and why.

#pragma once

#include <cstdint>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel {

/// Collects atoms that are true and together imply an inference.
class Reason {
public:
    explicit Reason(std::vector<Atom>& atoms) : atoms_(atoms) {}

    void add(std::convertible_to<Atom> auto... atoms) { (atoms_.push_back(atoms), ...); }
    [[nodiscard]] std::vector<Atom>& atoms() { return atoms_; }

private:
    std::vector<Atom>& atoms_;
};

/// A reason to be worked out only if it is needed: Propagator::explain gets `data` back.
struct Lazy {
    std::uint64_t data = 0;
};

/// The reason of a propagator that gives none: the domains of all the variables that it watches.
struct Plain {};

/// How to find the reason for a change.
struct Cause {
    enum class Kind : std::uint8_t {
        decision,    ///< The search chose it.
        listed,      ///< `data` says where the store keeps the atoms.
        lazy,        ///< See Lazy.
        plain,       ///< See Plain.
        clause,      ///< `data` points to the clause.
        skip,        ///< A bound landed on a hole and moved on.
        assignment,  ///< A bound follows from `x == v`.
        bounds_met,  ///< `x == v` follows from the two bounds.
    };
    Kind kind = Kind::decision;
    std::uint64_t data = 0;
};

/// One entry of the trail.
struct Event {
    enum class Kind : std::uint8_t { bound, hole, fixed };

    Value value;  ///< The side's new lower bound, the value removed, or the value taken.
    Value old;    ///< The side's lower bound before.
    std::uint64_t data;
    std::int32_t side;
    std::int32_t previous;  ///< The side's last bound event before this one.
    std::int32_t source;    ///< The propagator that made the change, or `nobody`.
    std::uint32_t level : 24;
    Kind kind : 4;
    Cause::Kind because : 4;

    static constexpr int nobody = -1;

    [[nodiscard]] Cause cause() const { return {because, data}; }

    /// What became true.
    [[nodiscard]] Atom atom() const {
        if (kind == Kind::bound) return {value, side};
        return {value, side, kind == Kind::fixed ? Atom::Op::equal : Atom::Op::not_equal};
    }
};

/// A propagator wanted `atom`, which is false.
struct Conflict {
    Atom atom;
    Cause cause;
    int source = Event::nobody;
};

}  // namespace bezzel
