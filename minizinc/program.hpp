// A FlatZinc file as it was written, with each name replaced by what it stands for.

#pragma once

#include <bit>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bezzel/csp/domain.hpp>
#include <bezzel/problems/io/location.hpp>

namespace bezzel::flatzinc {

/// One expression. It points into its Program, so an array that is used often is stored once.
class Node {
public:
    enum class Kind : std::uint8_t {
        none,
        integer,  ///< Booleans too, as 0 and 1.
        real,
        variable,  ///< By its place in Program::variables.
        text,      ///< A string, or the name of a call.
        range,     ///< Two children.
        set,
        array,
        call,  ///< An annotation: its name, then its arguments.
    };

    Node() = default;
    Node(Kind kind, Value number) : kind_(kind), number_(number) {}
    Node(Kind kind, std::span<const Node> children)
        : kind_(kind), size_(children.size()), children_(children.data()) {}
    explicit Node(double real) : kind_(Kind::real), number_(std::bit_cast<Value>(real)) {}
    explicit Node(std::string_view text)
        : kind_(Kind::text), size_(text.size()), characters_(text.data()) {}

    [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }
    [[nodiscard]] bool is_call(std::string_view of) const { return is(Kind::call) && name() == of; }
    /// Whether it is a set or an array with a float in it.
    [[nodiscard]] bool has_floats() const;

    // Each of these throws an Error if the expression is of another kind.
    [[nodiscard]] Value integer() const;
    /// A float, or an integer.
    [[nodiscard]] double real() const;
    /// The two ends of a range of floats.
    [[nodiscard]] std::pair<double, double> real_range() const;
    /// A constant, or a variable under its number in the file.
    [[nodiscard]] Var var() const;
    /// Numbers past the solver's range are cut off at `max_value`, which stands for infinity.
    [[nodiscard]] Domain set() const;
    /// The two ends of a range, as written.
    [[nodiscard]] Interval range() const;
    [[nodiscard]] std::span<const Node> array() const;
    [[nodiscard]] std::vector<Value> integers() const;
    [[nodiscard]] Vars vars() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::span<const Node> arguments() const;

private:
    [[nodiscard]] std::span<const Node> children(Kind kind, const char* expected) const;
    [[noreturn]] void refuse(const char* expected) const;

    Kind kind_ = Kind::none;
    std::uint32_t size_ = 0;
    union {
        Value number_ = 0;
        const Node* children_;
        const char* characters_;
    };
};

struct Declaration {
    Domain domain;
    std::string_view name;  ///< Empty if the compiler introduced the variable.
};

/// `var 1..5: x = y;` says that y lies in 1..5.
struct Restriction {
    Var var;
    Domain domain;
};

/// A float variable in a declaration, of its own or of an array.
struct FloatDeclaration {
    int variable;
    double min, max;
    std::string_view name;
    bool is_defined;  ///< The compiler says that a constraint gives it its value.
};

struct ConstraintItem {
    std::string_view name;
    std::span<const Node> arguments;
    bool domain_consistent = false;  ///< Annotated with `domain`.
};

/// A variable or an array to be printed with each solution.
struct Output {
    std::string name;
    Vars vars;
    bool boolean = false;
    std::vector<Interval> index_sets;  ///< None for a single variable.
    // From mznlib/enum_names.mzn; empty if the model gives none.
    std::vector<std::string> value_names;  ///< Of the values 1, 2, ...
    std::vector<std::string> index_names;  ///< By element.
    std::vector<int> places;  ///< For floats, by element: each counts in units of 10^-places.
};

struct SolveItem {
    enum class Aim { satisfy, minimize, maximize };

    std::string_view keyword;
    Aim aim = Aim::satisfy;
    Var objective;
    std::vector<Node> annotations;
};

struct Program {
    std::string file;
    std::string text;
    std::pmr::monotonic_buffer_resource nodes;

    std::vector<Declaration> variables{{Domain(0, 0), {}}};  ///< Number 0 is the constant zero.
    std::vector<Restriction> restrictions;
    std::vector<FloatDeclaration> floats;
    std::vector<int> places;  ///< By variable, if there are floats; see decimals.hpp.
    std::vector<ConstraintItem> constraints;
    std::vector<Output> outputs;
    SolveItem solve;

    /// A copy that lasts as long as the program.
    std::span<const Node> keep(std::span<const Node> items);
    [[nodiscard]] int places_of(Var x) const { return places.empty() ? 0 : places[x.index()]; }

    /// The line of a character of `text`; for any other, just the file.
    [[nodiscard]] io::Location location(const char* character) const;
    /// Throws an Error that names a constraint and its line. `name` is that of its item.
    [[noreturn]] void blame(std::string_view name, std::string_view fault) const;

    /// Frees the declarations and the expressions, which take several times the room of the text.
    void drop_items();
};

/// How the names of the variables that MiniZinc introduces begin.
inline constexpr std::string_view introduced_prefix = "X_INTRODUCED_";

/// Brackets may be nested this deep.
inline constexpr int max_nesting = 200;

/// Throws an Error that names the file and the line.
[[nodiscard]] std::unique_ptr<Program> parse(std::string file, std::string text);

}  // namespace bezzel::flatzinc
