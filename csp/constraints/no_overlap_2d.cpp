// Keeping each two rectangles apart is enough. Seen along one axis they are also tasks that share
// the extent of the other (Aggoun and Beldiceanu, 1993), which shows sooner that they do not fit.

#include <map>

#include <fmt/core.h>

#include <bezzel/csp/constraints/cumulative.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/logic.hpp>
#include <bezzel/csp/constraints/maximum.hpp>
#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/no_overlap_2d.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/rectangles/separation.hpp>

namespace bezzel {

namespace {

Vars rectangles_scope(const Tasks& across, const Tasks& up) {
    Vars scope;
    for (std::size_t i = 0; i < across.size(); ++i) {
        for (const Task& side : {across[i], up[i]})
            scope.insert(scope.end(), {side.start, side.duration, side.present});
    }
    return scope;
}

/// The resource that the rectangles share along `axis`. Its capacity follows the largest end on
/// the other axis, so it shrinks with a strip whose height is being minimised.
void post_projection(Engine& engine, const std::vector<Box>& boxes, int axis) {
    const Store& store = engine.store();
    Tasks tasks;
    Vars demands, ends;
    Interval extent{max_value, -max_value};
    bool all_fixed = true;
    for (const Box& box : boxes) {
        const Box::Side& cross = box.sides[1 - axis];
        tasks.push_back({box.sides[axis].start, box.sides[axis].size, box.present});
        demands.push_back(cross.size);
        ends.push_back(cross.end);
        extent = {std::min(extent.min, store.min(cross.start)),
                  std::max(extent.max, store.max(cross.end))};
        all_fixed = all_fixed && store.fixed(cross.start);
    }
    // Where it is known who meets whom on the other axis, the pairs say more.
    if (all_fixed || extent.max < extent.min || extent.max - extent.min > max_value) return;
    const Var top = engine.new_var(extent.min, extent.max);
    ends.emplace_back(extent.min);
    engine.post(is_max(top, std::move(ends)));
    engine.post(cumulative(std::move(tasks), std::move(demands), top - extent.min));
}

class NoOverlap2d final : public RectanglesFields {
public:
    NoOverlap2d(Tasks xs, Tasks ys, RuleKind tag)
        : RectanglesFields(rectangles_scope(xs, ys), tag) {
        across = std::move(xs);
        up = std::move(ys);
    }

    [[nodiscard]] bool check(Tuple values) const override {
        struct Placed {
            Value left, right, bottom, top;
        };
        std::vector<Placed> placed;
        for (Tuple v = values; !v.empty(); v = v.subspan(6)) {
            if (v[2] == 0 || v[5] == 0) continue;
            if (v[1] < 0 || v[4] < 0) return false;
            if (is_strict() || (v[1] > 0 && v[4] > 0))
                placed.push_back({v[0], v[0] + v[1], v[3], v[3] + v[4]});
        }
        std::ranges::sort(placed, {}, &Placed::left);
        for (auto a = placed.begin(); a != placed.end(); ++a) {
            for (auto b = a + 1; b != placed.end() && b->left < a->right; ++b) {
                if (a->left < b->right && a->bottom < b->top && b->bottom < a->top) return false;
            }
        }
        return true;
    }
    [[nodiscard]] std::string kind() const override {
        return is_strict() ? "no_overlap_2d_strict" : "no_overlap_2d";
    }

    /// Each axis has the limits of any resource.
    void validate(const Model& model) const override {
        for (const Tasks& axis : {across, up})
            cumulative(axis, Vars(axis.size(), 1), 1)->validate(model);
    }

    void post(Engine& engine) const override {
        std::vector<Box> boxes;
        for (std::size_t i = 0; i < across.size(); ++i) {
            Box box{.present = post_both(engine, across[i].present, up[i].present)};
            box.excuses.push_back(!box.present);
            for (const int axis : {0, 1}) {
                const Task& task = (axis == 0 ? across : up)[i];
                engine.add_clause({!box.present, task.duration >= 0});
                box.sides[axis] = {task.start, task.duration, post_end(engine, task)};
                if (!is_strict()) box.excuses.push_back(task.duration <= 0);
            }
            std::erase_if(box.excuses, [&](Atom atom) { return engine.store().is_false(atom); });
            if (!box.is_excused(engine.store())) boxes.push_back(std::move(box));
        }
        post_separation(engine, boxes);
        if (boxes.size() <= 2) return;
        for (const int axis : {0, 1}) post_projection(engine, boxes, axis);
    }

private:
    static BoolVar post_both(Engine& engine, BoolVar a, BoolVar b) {
        if (a.same_as(b) || engine.store().is_true(b)) return a;
        if (engine.store().is_true(a)) return b;
        const BoolVar both = engine.new_bool();
        engine.post(is_min(both, {a, b}));
        return both;
    }
};

/// The tasks of each lane, if on the `cross` axis any two rectangles coincide or are apart.
std::optional<std::vector<Tasks>> lanes_of(const Tasks& along, const Tasks& cross) {
    std::map<std::pair<Value, Value>, Tasks> by_span;
    for (std::size_t i = 0; i < cross.size(); ++i) {
        const auto& [start, size, present] = cross[i];
        if (!start.is_constant() || !size.is_constant() || size.offset <= 0 || !present.same_as(1))
            return std::nullopt;
        by_span[{start.offset, start.offset + size.offset}].push_back(along[i]);
    }
    std::vector<Tasks> lanes;
    for (Value free_from = -max_value; auto& [span, tasks] : by_span) {
        if (span.first < std::exchange(free_from, span.second)) return std::nullopt;
        lanes.push_back(std::move(tasks));
    }
    return lanes;
}

/// Fixed lanes are machines, which the searches for schedules know.
Constraint rectangles_apart(Tasks across, Tasks up, bool strict) {
    if (across.size() != up.size()) {
        throw Error(fmt::format("rectangles need as many tasks on each axis, not {} and {}",
                                across.size(), up.size()));
    }
    std::optional<std::vector<Tasks>> lanes = lanes_of(across, up);
    if (!lanes) lanes = lanes_of(up, across);
    if (!lanes) {
        return make_constraint<NoOverlap2d>(
            std::move(across), std::move(up),
            strict ? RuleKind::no_overlap_2d_strict : RuleKind::no_overlap_2d);
    }
    std::vector<Constraint> machines;
    for (const Tasks& lane : *lanes)
        machines.push_back(strict ? no_overlap_strict(lane) : no_overlap(lane));
    return all_of(std::move(machines));
}

}  // namespace

Constraint no_overlap_2d(Tasks across, Tasks up) {
    return rectangles_apart(std::move(across), std::move(up), false);
}
Constraint no_overlap_2d_strict(Tasks across, Tasks up) {
    return rectangles_apart(std::move(across), std::move(up), true);
}

}  // namespace bezzel
