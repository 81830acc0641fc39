#include <bezzel/solvers/presolve/passes.hpp>
#include <bezzel/solvers/presolve/usage.hpp>

namespace bezzel::presolve {

namespace {

/// Whether the condition is a Boolean that appears in its own statement alone.
bool is_idle(WorkingModel& work, const Usage& usage, Condition condition) {
    return work.variables.is_on_boolean(condition.atom) &&
           usage.wanting(condition.atom) == (condition.exact ? 1 : 0) &&
           (!condition.exact || usage.wanting(!condition.atom) == 1);
}

}  // namespace

void drop_dead_definitions(WorkingModel& work) {
    Usage usage(work);
    const auto dead = [&](auto& statement) {
        if (!is_idle(work, usage, statement.condition)) return false;
        usage.count(statement, -1);
        if (statement.condition.exact) {
            work.recompute_condition(std::move(statement));
        } else {
            work.on_postsolve([atom = statement.condition.atom](std::span<Value> values) {
                set_truth(atom, false, values);
            });
        }
        return true;
    };
    // One definition may use another. Chains longer than this are rare, and do no harm.
    constexpr int most_passes = 4;
    for (int pass = 0; pass < most_passes; ++pass) {
        const std::size_t before = work.gates.size() + work.rows.size();
        drop_done(work.gates, dead);
        drop_done(work.rows, dead);
        if (work.gates.size() + work.rows.size() == before) break;
    }
}

}  // namespace bezzel::presolve
