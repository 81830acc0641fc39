#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/portfolio/setting_up.hpp>

namespace bezzel {

namespace {

/// Its variables, its cells or the choices of its items, for each of which an engine keeps books.
double size_of(const Rule& rule) {
    auto size = static_cast<double>(rule.scope().size());
    if (const auto* packing = rule.get_if<Packing>()) {
        constexpr double most_pairs = 4e6;  // past which it keeps none
        const auto pairs = static_cast<double>(packing->bin_of().size() * packing->loads().size());
        size += std::min(pairs, most_pairs) / 2;
    } else if (const auto* table = rule.get_if<TableFields>()) {
        size += size * static_cast<double>(table->rows->size()) / 10;
    } else if (const auto* assignment = rule.get_if<AssignmentFields>()) {
        for (const auto& offered : *assignment->placements)
            size += 2 * static_cast<double>(offered.size());
    }
    return size;
}

}  // namespace

double work_of_setting_up(const Model& model) {
    double work = 20.0 * model.variable_count();
    for (const Constraint& constraint : model.constraints())
        work += std::max(200.0, 20 * size_of(*constraint));
    return work;
}

double work_of_descending(const Model& model) {
    constexpr double many = 500;
    double work = 0;
    for (const Constraint& constraint : model.constraints()) {
        const auto size = static_cast<double>(constraint->scope().size());
        if (size >= many &&
            (constraint->is_all_different() || constraint->tag() == RuleKind::circuit))
            work += size * size / 2;
    }
    return work;
}

}  // namespace bezzel
