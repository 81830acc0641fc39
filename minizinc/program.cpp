#include <array>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/program.hpp>

namespace bezzel::flatzinc {

void Node::refuse(const char* expected) const {
    static constexpr std::array found{"nothing",    "an integer", "a float",
                                      "a variable", "a string",   "a range",
                                      "a set",      "an array",   "an annotation"};
    throw Error(fmt::format("expected {}, but found {}", expected, found[static_cast<int>(kind_)]));
}

std::span<const Node> Node::children(Kind kind, const char* expected) const {
    if (!is(kind)) refuse(expected);
    return {children_, size_};
}

bool Node::has_floats() const {
    const auto is_float = [](const Node& item) { return item.is(Kind::real); };
    return (is(Kind::set) || is(Kind::array)) &&
           std::any_of(children_, children_ + size_, is_float);
}

Value Node::integer() const {
    if (!is(Kind::integer)) refuse("an integer");
    return checked(number_);
}

double Node::real() const {
    if (is(Kind::real)) return std::bit_cast<double>(number_);
    if (!is(Kind::integer)) refuse("a float");
    return static_cast<double>(number_);
}

std::pair<double, double> Node::real_range() const {
    const std::span<const Node> ends = children(Kind::range, "a range");
    return {ends[0].real(), ends[1].real()};
}

Var Node::var() const {
    if (is(Kind::variable)) return Var::numbered(static_cast<int>(number_));
    if (!is(Kind::integer)) refuse("a variable or an integer");
    return number_;
}

Interval Node::range() const {
    const auto end = [](const Node& node) {
        if (!node.is(Kind::integer)) node.refuse("an integer");
        return std::clamp(node.number_, -max_value, max_value);
    };
    const std::span<const Node> ends = children(Kind::range, "a range");
    return {end(ends[0]), end(ends[1])};
}

Domain Node::set() const {
    if (is(Kind::range)) return {range().min, range().max};
    return Domain::of(Node(Kind::array, children(Kind::set, "a set")).integers());
}

std::span<const Node> Node::array() const { return children(Kind::array, "an array"); }

std::vector<Value> Node::integers() const {
    std::vector<Value> values(array().size());
    std::ranges::transform(array(), values.begin(), &Node::integer);
    return values;
}

Vars Node::vars() const {
    Vars vars(array().size());
    std::ranges::transform(array(), vars.begin(), &Node::var);
    return vars;
}

std::string_view Node::text() const {
    if (!is(Kind::text)) refuse("a string");
    return {characters_, size_};
}

std::string_view Node::name() const { return children(Kind::call, "an annotation")[0].text(); }

std::span<const Node> Node::arguments() const {
    return children(Kind::call, "an annotation").subspan(1);
}

std::span<const Node> Program::keep(std::span<const Node> items) {
    Node* kept = std::pmr::polymorphic_allocator<Node>(&nodes).allocate(items.size());
    std::uninitialized_copy(items.begin(), items.end(), kept);
    return {kept, items.size()};
}

void Program::blame(std::string_view name, std::string_view fault) const {
    location(name.data()).fail(fmt::format("{}: {}", io::in_quotes(name), fault));
}

void Program::drop_items() {
    variables = std::vector<Declaration>();
    constraints = std::vector<ConstraintItem>();
    solve.annotations.clear();
    nodes.release();
}

io::Location Program::location(const char* character) const {
    if (std::less()(character, text.data()) || std::greater()(character, text.data() + text.size()))
        return {file};
    return {file, 1 + static_cast<std::size_t>(std::count(text.data(), character, '\n'))};
}

}  // namespace bezzel::flatzinc
