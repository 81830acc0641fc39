#include <charconv>
#include <limits>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/reader.hpp>

namespace bezzel::flatzinc {

using Kind = Node::Kind;

Reader::Reader(Program& program) : program_(program), symbols_(program.text.size()) {
    symbols_.bind("false", Node(Kind::integer, 0));
    symbols_.bind("true", Node(Kind::integer, 1));
}

Node Reader::pop() {
    const Node top = stack_.back();
    stack_.pop_back();
    return top;
}

void Reader::number(std::string_view digits) {
    const Value sign = digits[0] == '-' ? -1 : 1;
    if (digits[0] == '-' || digits[0] == '+') digits.remove_prefix(1);
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : 10;
    const char* last = digits.data() + digits.size();
    Value value = std::numeric_limits<Value>::max();  // stays so for "infinity" and on overflow
    const char* end = std::from_chars(digits.data() + (base == 10 ? 0 : 2), last, value, base).ptr;
    if (end == last || digits[0] == 'i') {
        stack_.emplace_back(Kind::integer, sign * value);
    } else {
        stack_.emplace_back(static_cast<double>(sign) *
                            std::strtod(std::string(digits).c_str(), nullptr));
    }
}

void Reader::range() {
    const bool is_type = stack_.size() == 2;  // nothing else opens an item with a range
    if (is_type && (stack_[0].is(Kind::real) || stack_[1].is(Kind::real)))
        type_.base = Type::Base::real;
    gather(Kind::range, stack_.size() - 2);
}

void Reader::open_bracket() {
    if (brackets_.size() == max_nesting) {
        throw Error(fmt::format("brackets are nested more than {} deep", max_nesting));
    }
    brackets_.push_back(stack_.size());
}

void Reader::close_bracket(Kind kind) {
    gather(kind, brackets_.back() - (kind == Kind::call ? 1 : 0));  // a call's name comes first
    brackets_.pop_back();
}

/// Replaces the top of the stack, from `first` on, with one expression that holds it.
void Reader::gather(Kind kind, std::size_t first) {
    const std::span<const Node> children = program_.keep(std::span(stack_).subspan(first));
    stack_.resize(first);
    stack_.emplace_back(kind, children);
}

void Reader::look_up() {
    const std::string_view name = stack_.back().text();
    const Node meaning = symbols_.find(name);
    if (!meaning.is(Kind::none)) {
        stack_.back() = meaning;
    } else if (in_annotation_) {
        call_without_arguments();
    } else {
        throw Error(io::in_quotes(name) + " has not been declared");
    }
}

void Reader::subscript() {
    const Value index = pop().integer();
    const std::span<const Node> items = pop().array();
    if (index < 1 || index > std::ssize(items)) {
        throw Error(fmt::format("the index {} lies outside 1..{}", index, items.size()));
    }
    stack_.push_back(items[index - 1]);
}

/// When an item ends, the stack holds its name and then its annotations.
bool Reader::annotated(std::string_view name) const {
    return std::any_of(stack_.begin() + 1, stack_.end(),
                       [&](const Node& annotation) { return annotation.is_call(name); });
}

Domain Reader::declared_domain() const {
    if (type_.base == Type::Base::boolean) return {0, 1};
    const bool is_open = type_.values.is(Kind::none) || type_.base == Type::Base::real;
    return is_open ? Domain(-max_value, max_value) : type_.values.set();
}

void Reader::finish_declaration() {
    const std::string_view name = stack_[0].text();
    if (!symbols_.find(name).is(Kind::none))
        throw Error(io::in_quotes(name) + " is declared twice");
    if (type_.variable && type_.values.is(Kind::set) && type_.values.has_floats()) {
        throw Error(io::in_quotes(name) +
                    " is a float variable with a list of values: look them up by an integer");
    }
    if (type_.variable && type_.base == Type::Base::set) {
        throw Error(io::in_quotes(name) +
                    " is a set variable: compile the model with `minizinc --solver bezzel`, which "
                    "turns sets into Booleans");
    }
    if (!type_.variable && !type_.defined) throw Error(io::in_quotes(name) + " has no value");

    Node meaning = type_.defined ? pop() : new_variables(name);
    if (type_.variable && type_.base == Type::Base::real) meaning = declare_floats(name, meaning);
    if (!type_.index_set.is(Kind::none) &&
        std::ssize(meaning.array()) != type_.index_set.set().size()) {
        throw Error(fmt::format("{} is declared with {} elements, but has {}", io::in_quotes(name),
                                type_.index_set.set().size(), meaning.array().size()));
    }
    if (type_.variable && type_.defined) restrict_to_type(meaning);
    add_outputs(name, meaning);
    symbols_.bind(name, meaning);
    stack_.clear();
    type_ = {};
}

Node Reader::new_variables(std::string_view name) {
    const auto add = [&](Domain domain, std::string_view with_name) {
        program_.variables.push_back({std::move(domain), with_name});
        return Node(Kind::variable, std::ssize(program_.variables) - 1);
    };
    if (type_.index_set.is(Kind::none)) {
        return add(declared_domain(), name.starts_with(introduced_prefix) ? "" : name);
    }
    // Only old compilers leave an array's elements unnamed. One line could ask for any amount.
    constexpr std::size_t most_unnamed = 2'000'000;
    const Domain domain = declared_domain();
    const auto count = static_cast<std::size_t>(type_.index_set.set().size());
    unnamed_variables_ += std::min(count, most_unnamed + 1) * (1 + domain.gaps().size() / 8);
    if (unnamed_variables_ > most_unnamed) {
        throw Error(fmt::format("arrays without a value may hold {} variables", most_unnamed));
    }
    const std::size_t first = stack_.size();
    for (std::size_t i = 0; i < count; ++i) stack_.push_back(add(domain, {}));
    gather(Kind::array, first);
    return pop();
}

/// A constant in the place of a variable becomes one with a single value.
Node Reader::declare_floats(std::string_view name, Node meaning) {
    if (meaning.is(Kind::array)) {
        std::vector<Node> items;
        for (const Node& item : meaning.array()) items.push_back(declare_floats(name, item));
        return {Kind::array, program_.keep(items)};
    }
    if (!meaning.is(Kind::variable)) {
        const auto added = static_cast<int>(program_.variables.size());
        program_.floats.push_back({added, meaning.real(), meaning.real(), name, true});
        program_.variables.push_back({declared_domain()});
        meaning = Node(Kind::variable, added);
    }
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const auto [min, max] =
        type_.values.is(Kind::none) ? std::pair(-infinity, infinity) : type_.values.real_range();
    program_.floats.push_back({meaning.var().index(), min, max, name, annotated("is_defined_var")});
    return meaning;
}

void Reader::restrict_to_type(Node definition) {
    const Domain domain = declared_domain();
    for (const Var x :
         type_.index_set.is(Kind::none) ? Vars{definition.var()} : definition.vars()) {
        const Domain& own = program_.variables[x.index()].domain;
        const bool within = domain.gaps().empty() && domain.min() <= own.min() + x.offset &&
                            own.max() + x.offset <= domain.max();
        if (!within) program_.restrictions.push_back({x, domain});
    }
}

/// The strings that this annotation lists, if the item has it.
std::vector<std::string> Reader::names_in(std::string_view annotation) const {
    std::vector<std::string> names;
    for (const Node& node : stack_) {
        if (!node.is_call(annotation)) continue;
        for (const Node& list : node.arguments()) {
            for (const Node& name : list.array()) names.emplace_back(name.text());
        }
    }
    return names;
}

void Reader::add_outputs(std::string_view name, Node meaning) {
    const bool boolean = type_.base == Type::Base::boolean;
    const bool is_float = type_.base == Type::Base::real;
    if (annotated("output_var")) {
        program_.outputs.push_back(
            {std::string(name), {meaning.var()}, boolean, {}, names_in("bezzel_value_names")});
        program_.outputs.back().places.resize(is_float ? 1 : 0);
        return;
    }
    const auto annotation = std::ranges::find_if(
        stack_, [](const Node& candidate) { return candidate.is_call("output_array"); });
    if (annotation == stack_.end()) return;
    Output output{std::string(name), meaning.vars(), boolean};
    output.places.resize(is_float ? output.vars.size() : 0);
    Wide size = 1;
    for (const Node& argument : annotation->arguments()) {
        for (const Node& index_set : argument.array()) {
            const Domain indices = index_set.set();
            output.index_sets.push_back({indices.min(), indices.max()});
            size = std::min<Wide>(size * indices.size(), max_value);
        }
    }
    if (output.index_sets.empty() || size != std::ssize(output.vars)) {
        throw Error("the index sets in output_array do not fit " + io::in_quotes(name));
    }
    output.value_names = names_in("bezzel_value_names");
    output.index_names = names_in("bezzel_index_names");
    if (!output.index_names.empty() && output.index_names.size() != output.vars.size())
        throw Error("index_names does not fit " + io::in_quotes(name));
    program_.outputs.push_back(std::move(output));
}

void Reader::finish_constraint() {
    program_.constraints.push_back({stack_[0].name(), stack_[0].arguments(),
                                    annotated("domain") || annotated("domain_propagation")});
    stack_.clear();
}

void Reader::set_objective(SolveItem::Aim aim) {
    program_.solve.aim = aim;
    program_.solve.objective = pop().var();
}

void Reader::finish_solve(std::string_view keyword) {
    program_.solve.keyword = keyword;
    program_.solve.annotations = stack_;
}

}  // namespace bezzel::flatzinc
