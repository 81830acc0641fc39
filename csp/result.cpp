#include <bezzel/csp/error.hpp>
#include <bezzel/csp/model.hpp>
#include <bezzel/csp/result.hpp>

namespace bezzel {

Solution::Solution(const Model& model) : values_(model.variable_count()) {
    std::vector<std::uint32_t> stamps(values_.size());
    for (int i = 0; i < model.variable_count(); ++i) stamps[i] = model.variable(i).stamp;
    stamps_ = std::make_shared<const std::vector<std::uint32_t>>(std::move(stamps));
}

Value Solution::operator[](Var x) const {
    if (x.index() >= std::ssize(values_) || (*stamps_)[x.index()] != x.stamp) {
        throw Error("this solution has no value for a variable of another model");
    }
    return x.from_raw(values_[x.index()]);
}

std::optional<double> Score::gap() const {
    if (!objective || !bound) return std::nullopt;
    return static_cast<double>(std::abs(*objective - *bound)) /
           static_cast<double>(std::max<Value>(std::abs(*objective), 1));
}

Stats& Stats::operator+=(const Stats& other) {
    if (solver.find(other.solver) == std::string::npos)
        solver += (solver.empty() ? "" : "+") + other.solver;
    nodes += other.nodes;
    failures += other.failures;
    propagations += other.propagations;
    restarts += other.restarts;
    values_tried += other.values_tried;
    assignments += other.assignments;
    checks += other.checks;
    return *this;
}

}  // namespace bezzel
