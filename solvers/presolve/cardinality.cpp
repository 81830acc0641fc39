#include <map>

#include <bezzel/csp/constraints/cardinality.hpp>
#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

void recognise_cardinality(WorkingModel& work) {
    using Spelling = std::vector<std::pair<int, Value>>;
    std::map<Spelling, std::map<Value, std::size_t>> counts_of;  // positions, by list and value
    for (std::size_t i = 0; i < work.globals.size(); ++i) {
        const auto* count = work.globals[i].constraint->get_if<CountFields>();
        if (count == nullptr || !count->value().is_constant()) continue;
        Spelling list;
        for (const Var x : count->counted()) list.emplace_back(x.side, x.offset);
        counts_of[std::move(list)].emplace(count->value().offset, i);
    }
    std::vector<bool> is_joined(work.globals.size());
    for (const auto& [list, counts] : counts_of) {
        if (counts.size() < 2) continue;
        Vars results;
        std::vector<Value> values;
        for (const auto& [value, i] : counts) {
            is_joined[i] = !values.empty();
            results.push_back(work.globals[i].constraint->as<CountFields>().result());
            values.push_back(value);
        }
        Global& first = work.globals[counts.begin()->second];
        first = {global_cardinality(copy_of(first.constraint->as<CountFields>().counted()), values,
                                    results)};
    }
    std::size_t position = 0;
    drop_done(work.globals, [&](const Global&) -> bool { return is_joined[position++]; });
}

}  // namespace bezzel::presolve
