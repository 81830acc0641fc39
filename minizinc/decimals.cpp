#include <array>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/decimals.hpp>
#include <bezzel/problems/io/decimal.hpp>

namespace bezzel::flatzinc {

namespace {

constexpr int most_places = 18;

/// MiniZinc computes in binary, and so prints 0.07 as 0.07000000000000001. A number of up to 13
/// digits is taken as it stands, and one that is that close to a number of 10 digits as the latter.
std::optional<io::Decimal> nearest_decimal(double number) {
    constexpr double largest_whole = 0x1p53;
    if (!(std::abs(number) <= largest_whole)) return std::nullopt;
    if (number == std::round(number)) return io::Decimal{static_cast<Value>(number), 0};
    const std::string rounded = fmt::format("{:.12e}", number);
    const bool is_short = std::strtod(rounded.c_str(), nullptr) == number ||
                          rounded.find("000e") != std::string::npos;
    const std::optional<io::Decimal> decimal = is_short ? io::parse_decimal(rounded) : std::nullopt;
    return decimal && decimal->places <= most_places ? decimal : std::nullopt;
}

io::Decimal decimal_of(const Node& constant) {
    if (const auto decimal = nearest_decimal(constant.real())) return *decimal;
    throw Error(fmt::format(
        "{} is no short decimal, so it cannot be scaled exactly; round it, or multiply the "
        "division out",
        constant.real()));
}

Value power_of_ten(int exponent) { return checked(io::Decimal{1, 0}.scaled(exponent)); }

/// The most units of 10^-places that do not pass `limit`, which may be a rounding error too low.
Value units_within(double limit, int places) {
    const long double units =
        static_cast<long double>(limit) * static_cast<long double>(power_of_ten(places));
    if (std::abs(units) >= static_cast<long double>(max_value))
        return units < 0 ? -max_value : max_value;
    const std::optional<io::Decimal> exact = nearest_decimal(limit);
    if (exact && exact->places <= places) return exact->scaled(places);
    const long double error = std::min(1e-6L + 1e-13L * std::abs(units), 0.5L);
    return static_cast<Value>(std::floor(exact ? units : units + error));
}

/// How a float predicate ties the places of its arguments together.
enum class Shape {
    sum,         ///< Coefficients, variables and a constant.
    comparison,  ///< Two floats, of which neither follows from the other.
    alike,       ///< The result has as many places as any operand.
    product,
};

struct Signature {
    std::string_view name;
    Shape shape;
    std::size_t arity;
    std::size_t result = 0;
    std::size_t first = 0;  ///< Of the arguments that are floats.
};

constexpr auto signatures = std::to_array<Signature>({
    {"float_lin_eq", Shape::sum, 3},
    {"float_lin_ne", Shape::sum, 3},
    {"float_lin_le", Shape::sum, 3},
    {"float_lin_lt", Shape::sum, 3},
    {"float_ne", Shape::comparison, 2},
    {"float_le", Shape::comparison, 2},
    {"float_lt", Shape::comparison, 2},
    {"float_eq", Shape::alike, 2, 1},
    {"int2float", Shape::alike, 2, 1},
    {"float_abs", Shape::alike, 2, 1},
    {"float_plus", Shape::alike, 3, 2},
    {"float_max", Shape::alike, 3, 2},
    {"float_min", Shape::alike, 3, 2},
    {"array_float_maximum", Shape::alike, 2, 0},
    {"array_float_minimum", Shape::alike, 2, 0},
    {"array_float_element", Shape::alike, 3, 2, 1},
    {"array_var_float_element", Shape::alike, 3, 2, 1},
    {"float_times", Shape::product, 3, 2},
});

struct FloatConstraint {
    std::size_t position;
    const Signature* signature;
    std::span<const Node> arguments;
    bool is_conditional;
    int unknowns = 0;  ///< Uses of variables whose places are not known yet.

    /// Its floats, with those in arrays.
    [[nodiscard]] std::vector<Node> floats() const {
        if (signature->shape == Shape::sum)
            return {arguments[1].array().begin(), arguments[1].array().end()};
        std::vector<Node> all;
        for (const Node& argument : arguments.first(signature->arity).subspan(signature->first)) {
            const std::span<const Node> items =
                argument.is(Node::Kind::array) ? argument.array() : std::span(&argument, 1);
            all.insert(all.end(), items.begin(), items.end());
        }
        return all;
    }
};

class Scaler {
public:
    explicit Scaler(Program& program) : program_(program), places_(program.variables.size()) {}

    void run() {
        for (const FloatDeclaration& declared : program_.floats)
            places_[declared.variable] = unknown;
        for (std::size_t i = 0; i < program_.constraints.size(); ++i)
            blaming(i, [&] { collect(i); });
        infer_places();
        refuse_what_is_left();
        for (const FloatDeclaration& declared : program_.floats) {
            const int places = places_[declared.variable];
            program_.restrictions.push_back(
                {Var::numbered(declared.variable),
                 Domain(-units_within(-declared.min, places), units_within(declared.max, places))});
        }
        for (Output& output : program_.outputs) {
            for (std::size_t i = 0; i < output.places.size(); ++i)
                output.places[i] = places_[output.vars[i].index()];
        }
        for (const FloatConstraint& constraint : constraints_)
            blaming(constraint.position, [&] { restate(constraint); });
        if (!program_.floats.empty()) program_.places = std::move(places_);
    }

private:
    static constexpr int unknown = -1;

    void blaming(std::size_t position, const auto& step) const {
        try {
            step();
        } catch (const Error& error) {
            program_.blame(program_.constraints[position].name, error.what());
        }
    }

    // ---- Finding each variable's places ----

    void collect(std::size_t position) {
        const ConstraintItem& item = program_.constraints[position];
        if (item.name.find("float") == std::string_view::npos) return;
        const bool is_conditional = item.name.ends_with("_reif") || item.name.ends_with("_imp");
        const std::string_view name =
            item.name.substr(0, is_conditional ? item.name.rfind('_') : item.name.size());
        const auto* signature = std::ranges::find(signatures, name, &Signature::name);
        if (signature == signatures.end()) {
            if (!unsupported_) unsupported_ = position;
            return;
        }
        if (item.arguments.size() != signature->arity + (is_conditional ? 1 : 0)) return;
        FloatConstraint constraint{position, signature, item.arguments, is_conditional};
        if (signature->shape == Shape::sum &&
            item.arguments[0].array().size() != item.arguments[1].array().size())
            throw Error("it needs one coefficient for each variable");
        for (const Node& x : constraint.floats()) {
            if (!is_unknown(x)) continue;
            ++constraint.unknowns;
            users_[x.var().index()].push_back(constraints_.size());
        }
        constraints_.push_back(constraint);
    }

    [[nodiscard]] bool is_unknown(const Node& x) const {
        return x.is(Node::Kind::variable) && places_of(x) == unknown;
    }
    [[nodiscard]] int places_of(const Node& x) const {
        return x.is(Node::Kind::real) ? decimal_of(x).places : places_[x.var().index()];
    }

    void infer_places() {
        for (const FloatDeclaration& declared : program_.floats) {
            const auto value =
                declared.min == declared.max ? nearest_decimal(declared.min) : std::nullopt;
            if (value && places_[declared.variable] == unknown)
                set_places(declared.variable, value->places);
        }
        for (std::size_t i = 0; i < constraints_.size(); ++i) ready_.push_back(i);
        for (std::size_t next = 0; next < ready_.size(); ++next) {
            const FloatConstraint& constraint = constraints_[ready_[next]];
            if (constraint.unknowns != 1 || constraint.is_conditional) continue;
            blaming(constraint.position, [&] { infer_from(constraint); });
        }
    }

    void set_places(int variable, int places) {
        if (places > most_places)
            throw Error(fmt::format("it needs more than {} decimal places", most_places));
        places_[variable] = places;
        for (const std::size_t user : users_[variable]) {
            if (--constraints_[user].unknowns == 1) ready_.push_back(user);
        }
    }

    void infer_from(const FloatConstraint& constraint) {
        const Signature& signature = *constraint.signature;
        const std::vector<Node> floats = constraint.floats();
        const auto open =
            std::ranges::find_if(floats, [&](const Node& x) { return is_unknown(x); });
        const int variable = open->var().index();
        if (signature.name == "float_lin_eq")
            return solve_sum_for(constraint, open - floats.begin());
        if (signature.shape == Shape::sum || signature.shape == Shape::comparison) return;
        if (!is_unknown(constraint.arguments[signature.result]) && signature.name != "float_eq")
            return;
        int places = 0;
        for (const Node& x : floats) {
            if (is_unknown(x)) continue;
            places = signature.shape == Shape::product ? places + places_of(x)
                                                       : std::max(places, places_of(x));
        }
        set_places(variable, places);
    }

    /// The most places in a term whose variable is known and, in an equation, in the constant.
    [[nodiscard]] int places_of_sum(const FloatConstraint& sum) const {
        int places = is_inequality(sum) ? 0 : decimal_of(sum.arguments[2]).places;
        for (std::size_t i = 0; i < sum.arguments[1].array().size(); ++i) {
            const Node& x = sum.arguments[1].array()[i];
            if (!is_unknown(x))
                places =
                    std::max(places, decimal_of(sum.arguments[0].array()[i]).places + places_of(x));
        }
        return places;
    }

    /// Dividing by the coefficient keeps a number decimal only if that divides a power of ten.
    void solve_sum_for(const FloatConstraint& sum, std::size_t term) {
        const io::Decimal divisor = decimal_of(sum.arguments[0].array()[term]);
        for (int more = 0; more <= most_places && divisor.units != 0; ++more) {
            if (power_of_ten(more) % divisor.units != 0) continue;
            return set_places(sum.arguments[1].array()[term].var().index(),
                              std::max(places_of_sum(sum) + more - divisor.places, 0));
        }
    }

    /// A variable that the user declared without a definition is the likeliest cause of the others.
    void refuse_what_is_left() const {
        std::vector<bool> is_defined(places_.size());
        std::vector<FloatDeclaration> left;
        for (const FloatDeclaration& declared : program_.floats) {
            if (declared.is_defined) is_defined[declared.variable] = true;
            if (places_[declared.variable] == unknown) left.push_back(declared);
        }
        const auto is_introduced = [](const FloatDeclaration& declared) {
            return declared.name.starts_with(introduced_prefix);
        };
        const auto culprit =
            std::ranges::min_element(left, {}, [&](const FloatDeclaration& declared) {
                return std::pair<bool, bool>(is_introduced(declared),
                                             is_defined[declared.variable]);
            });
        constexpr std::string_view advice =
            "Bezzel solves over integers, and takes only floats that are sums, products, maxima or "
            "look-ups of integers and decimal constants";
        if (unsupported_ && (culprit == left.end() || is_introduced(*culprit)))
            program_.blame(program_.constraints[*unsupported_].name,
                           fmt::format("it is not supported. {}", advice));
        if (culprit == left.end()) return;
        program_.location(culprit->name.data())
            .fail(fmt::format("{} is a float variable. {}", io::in_quotes(culprit->name), advice));
    }

    // ---- Restating the constraints ----

    static bool is_inequality(const FloatConstraint& constraint) {
        return constraint.signature->name.ends_with("_le") || is_strict(constraint);
    }
    static bool is_strict(const FloatConstraint& constraint) {
        return constraint.signature->name.ends_with("_lt");
    }
    static Node whole(Value value) { return {Node::Kind::integer, value}; }

    /// `x` in units of 10^-places. A variable with fewer places gets a multiple to stand for it.
    Node in_units(const Node& x, int places) {
        if (x.is(Node::Kind::array)) {
            std::vector<Node> items;
            for (const Node& item : x.array()) items.push_back(in_units(item, places));
            return {Node::Kind::array, program_.keep(items)};
        }
        if (!x.is(Node::Kind::variable)) return whole(checked(decimal_of(x).scaled(places)));
        if (places_of(x) == places) return x;
        const auto [multiple, is_new] = multiples_.try_emplace(
            {x.var().index(), places}, Node::Kind::variable, std::ssize(program_.variables));
        if (!is_new) return multiple->second;
        program_.variables.push_back({Domain(-max_value, max_value)});
        places_.push_back(places);
        const Node factors(
            Node::Kind::array,
            program_.keep(std::array{whole(power_of_ten(places - places_of(x))), whole(-1)}));
        const Node vars(Node::Kind::array, program_.keep(std::array{x, multiple->second}));
        program_.constraints.push_back(
            {"int_lin_eq", program_.keep(std::array{factors, vars, whole(0)})});
        return multiple->second;
    }

    void restate(const FloatConstraint& constraint) {
        const Signature& signature = *constraint.signature;
        std::vector<Node> arguments(constraint.arguments.begin(), constraint.arguments.end());
        if (signature.shape == Shape::sum) {
            restate_sum(constraint, arguments);
        } else if (signature.shape == Shape::product) {
            const int second = places_of(arguments[1]);
            const int places = std::max(places_of(arguments[0]) + second, places_of(arguments[2]));
            arguments[0] = in_units(arguments[0], places - second);
            arguments[1] = in_units(arguments[1], second);
            arguments[2] = in_units(arguments[2], places);
        } else if (is_inequality(constraint) &&
                   arguments[0].is(Node::Kind::real) != arguments[1].is(Node::Kind::real)) {
            const bool is_upper = arguments[1].is(Node::Kind::real);
            Node& limit = arguments[is_upper ? 1 : 0];
            const Value sign = is_upper == is_strict(constraint) ? -1 : 1;
            limit = whole(sign * units_within(static_cast<double>(sign) * limit.real(),
                                              places_of(arguments[is_upper ? 0 : 1])));
        } else {
            int places = 0;
            for (const Node& x : constraint.floats()) places = std::max(places, places_of(x));
            for (std::size_t i = signature.first; i < signature.arity; ++i)
                arguments[i] = in_units(arguments[i], places);
        }
        program_.constraints[constraint.position].arguments = program_.keep(arguments);
    }

    void restate_sum(const FloatConstraint& sum, std::vector<Node>& arguments) {
        const int places = places_of_sum(sum);
        std::vector<Node> coefficients;
        std::vector<Node> vars;
        for (const Node& x : arguments[1].array()) {
            coefficients.push_back(
                in_units(arguments[0].array()[vars.size()], places - places_of(x)));
            vars.push_back(in_units(x, places_of(x)));
        }
        arguments[0] = {Node::Kind::array, program_.keep(coefficients)};
        arguments[1] = {Node::Kind::array, program_.keep(vars)};
        if (!is_inequality(sum)) {
            arguments[2] = in_units(arguments[2], places);
            return;
        }
        const double limit = arguments[2].real();
        arguments[2] =
            whole(is_strict(sum) ? -units_within(-limit, places) - 1 : units_within(limit, places));
    }

    Program& program_;
    std::vector<int> places_;  // by variable
    std::vector<FloatConstraint> constraints_;
    std::optional<std::size_t> unsupported_;         // the first such constraint
    std::map<int, std::vector<std::size_t>> users_;  // by variable: places in `constraints_`
    std::vector<std::size_t> ready_;                 // likewise: those to look at
    std::map<std::pair<int, int>, Node> multiples_;  // by variable and places
};

}  // namespace

void scale_decimals(Program& program) { Scaler(program).run(); }

}  // namespace bezzel::flatzinc
