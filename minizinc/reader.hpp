// What the parser's actions do: expressions gather on a stack, and each finished item moves them
// into the Program.

#pragma once

#include <bezzel/minizinc/symbols.hpp>

namespace bezzel::flatzinc {

/// Its functions throw Errors without a line, which the parser adds.
class Reader {
public:
    /// The type of the declaration that is being read.
    struct Type {
        enum class Base { boolean, integer, real, set };

        Base base = Base::integer;
        bool variable = false;
        bool defined = false;  ///< It has a right-hand side.
        Node values;           ///< None for all of them.
        Node index_set;        ///< None unless it is an array.
    };

    explicit Reader(Program& program);

    void number(std::string_view digits);
    void text(std::string_view characters) { stack_.emplace_back(characters); }
    void range();
    void open_bracket();
    void close_bracket(Node::Kind kind);
    void call_without_arguments() { gather(Node::Kind::call, stack_.size() - 1); }
    void look_up();
    void subscript();
    Node pop();

    void set_in_annotation(bool inside) { in_annotation_ = inside; }
    [[nodiscard]] Type& type() { return type_; }

    void finish_declaration();
    void finish_constraint();
    void set_objective(SolveItem::Aim aim);
    void finish_solve(std::string_view keyword);

private:
    void gather(Node::Kind kind, std::size_t first);
    [[nodiscard]] bool annotated(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> names_in(std::string_view annotation) const;
    [[nodiscard]] Domain declared_domain() const;
    Node new_variables(std::string_view name);
    Node declare_floats(std::string_view name, Node meaning);
    void restrict_to_type(Node definition);
    void add_outputs(std::string_view name, Node meaning);

    Program& program_;
    std::vector<Node> stack_;
    std::vector<std::size_t> brackets_;  // the height of the stack at each open one
    Symbols symbols_;
    Type type_;
    bool in_annotation_ = false;
    std::size_t unnamed_variables_ = 0;
};

}  // namespace bezzel::flatzinc
