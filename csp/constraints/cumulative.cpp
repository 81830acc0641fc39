#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/time_table.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

class Cumulative final : public Resource {
public:
    using Resource::Resource;

    [[nodiscard]] std::string kind() const override { return "cumulative"; }

    void post(Engine& engine) const override {
        post_time_table(engine, post_spans(engine, always, *this), capacity());
    }
};

}  // namespace

Constraint cumulative(Tasks tasks, Vars demands, Var capacity) {
    return make_constraint<Cumulative>(std::move(tasks), std::move(demands), capacity);
}

}  // namespace bezzel
