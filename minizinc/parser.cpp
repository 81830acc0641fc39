// Joins the grammar to the Reader, and says in words what was expected where the text goes wrong.

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/decimals.hpp>
#include <bezzel/minizinc/grammar.hpp>
#include <bezzel/minizinc/reader.hpp>

namespace bezzel::flatzinc::grammar {

namespace {

using Kind = Node::Kind;
using BaseType = Reader::Type::Base;

// ---- What each rule does once it has matched ----

/// Picks the overload of `on` for a rule.
template <class Rule>
struct Tag {};
using Text = std::string_view;

void on(Tag<Digits> /*rule*/, Reader& reader, Text text) { reader.number(text); }
void on(Tag<Letters> /*rule*/, Reader& reader, Text text) { reader.text(text); }
void on(Tag<Characters> /*rule*/, Reader& reader, Text text) { reader.text(text); }
void on(Tag<SolveItem> /*rule*/, Reader& reader, Text text) { reader.finish_solve(text); }

template <char Bracket>
void on(Tag<Open<Bracket>> /*rule*/, Reader& reader) {
    reader.open_bracket();
}
void on(Tag<Arguments> /*rule*/, Reader& reader) { reader.close_bracket(Kind::call); }
void on(Tag<Array> /*rule*/, Reader& reader) { reader.close_bracket(Kind::array); }
void on(Tag<Set> /*rule*/, Reader& reader) { reader.close_bracket(Kind::set); }
void on(Tag<RangeEnd> /*rule*/, Reader& reader) { reader.range(); }
void on(Tag<Reference> /*rule*/, Reader& reader) { reader.look_up(); }
void on(Tag<Subscript> /*rule*/, Reader& reader) { reader.subscript(); }
void on(Tag<NoArguments> /*rule*/, Reader& reader) { reader.call_without_arguments(); }
void on(Tag<Symbol<':', ':'>> /*rule*/, Reader& reader) { reader.set_in_annotation(true); }
void on(Tag<Annotation> /*rule*/, Reader& reader) { reader.set_in_annotation(false); }

void on(Tag<Bool> /*rule*/, Reader& reader) { reader.type().base = BaseType::boolean; }
void on(Tag<Float> /*rule*/, Reader& reader) { reader.type().base = BaseType::real; }
void on(Tag<SetOf> /*rule*/, Reader& reader) { reader.type().base = BaseType::set; }
void on(Tag<VarKeyword> /*rule*/, Reader& reader) { reader.type().variable = true; }
void on(Tag<Values> /*rule*/, Reader& reader) { reader.type().values = reader.pop(); }
void on(Tag<IndexSet> /*rule*/, Reader& reader) { reader.type().index_set = reader.pop(); }
void on(Tag<Definition> /*rule*/, Reader& reader) { reader.type().defined = true; }

void on(Tag<DeclarationItem> /*rule*/, Reader& reader) { reader.finish_declaration(); }
void on(Tag<ConstraintItem> /*rule*/, Reader& reader) { reader.finish_constraint(); }
void on(Tag<Minimize> /*rule*/, Reader& reader) {
    reader.set_objective(flatzinc::SolveItem::Aim::minimize);
}
void on(Tag<Maximize> /*rule*/, Reader& reader) {
    reader.set_objective(flatzinc::SolveItem::Aim::maximize);
}

template <class Rule>
concept TakesText = requires(Reader& reader) {
    on(Tag<Rule>(), reader, Text());
};
template <class Rule>
concept HasAction = TakesText<Rule> || requires(Reader& reader) {
    on(Tag<Rule>(), reader);
};

template <class Rule>
struct Action : nothing<Rule> {};

/// `blamed` is left at the start of the match whose action throws.
template <HasAction Rule>
struct Action<Rule> {
    static void apply(const auto& match, Reader& reader, const char*& blamed) {
        blamed = match.begin();
        if constexpr (TakesText<Rule>) {
            on(Tag<Rule>(), reader, match.string_view());
        } else {
            on(Tag<Rule>(), reader);
        }
    }
};

// ---- What a rule is called when it is missing ----

template <class Rule>
constexpr Text expected = "something else";
template <>
constexpr Text expected<Colon> = "':'";
template <>
constexpr Text expected<Semicolon> = "';'";
template <>
constexpr Text expected<Of> = "'of'";
template <>
constexpr Text expected<Close<')'>> = "',' or ')'";
template <>
constexpr Text expected<Close<']'>> = "',' or ']'";
template <>
constexpr Text expected<Close<'}'>> = "',' or '}'";
template <>
constexpr Text expected<Symbol<'['>> = "'['";
template <>
constexpr Text expected<Symbol<']'>> = "']'";
template <>
constexpr Text expected<Symbol<'"'>> = "the end of the string";
template <>
constexpr Text expected<Number> = "a number";
template <>
constexpr Text expected<RangeEnd> = "'..'";
template <>
constexpr Text expected<Name> = "a name";
template <>
constexpr Text expected<Arguments> = "'('";
template <>
constexpr Text expected<Expression> = "an expression";
template <>
constexpr Text expected<Annotation> = "an annotation";
template <>
constexpr Text expected<Scalar> = "a type";
template <>
constexpr Text expected<Base> = "a type";
template <>
constexpr Text expected<Element> = "a type";
template <>
constexpr Text expected<IndexSet> = "an index set such as 1..5";
template <>
constexpr Text expected<Aim> = "'satisfy', 'minimize' or 'maximize'";
template <>
constexpr Text expected<SolveItem> = "a declaration, a constraint or the solve item";
template <>
constexpr Text expected<eof> = "nothing after the solve item";

[[noreturn]] void refuse_syntax(Text wanted, Text rest) {
    const Text line = rest.substr(0, rest.find_first_of("\r\n"));
    const std::string found = rest.empty()   ? "the end of the file"
                              : line.empty() ? "the end of the line"
                                             : io::in_quotes(line);
    throw Error(fmt::format("syntax error: expected {}, but found {}", wanted, found));
}

template <class Rule>
struct Control : normal<Rule> {
    [[noreturn]] static void raise(const auto& input, Reader& /*reader*/, const char*& blamed) {
        blamed = input.current();
        refuse_syntax(expected<Rule>, Text(input.current(), input.size()));
    }
};

}  // namespace

}  // namespace bezzel::flatzinc::grammar

namespace bezzel::flatzinc {

std::unique_ptr<Program> parse(std::string file, std::string text) {
    namespace pegtl = tao::pegtl;
    auto program = std::make_unique<Program>();
    program->file = std::move(file);
    program->text = std::move(text);
    Reader reader(*program);
    const char* blamed = program->text.data();
    try {
        pegtl::memory_input<pegtl::tracking_mode::lazy> input(program->text, "");
        pegtl::parse<grammar::File, grammar::Action, grammar::Control>(input, reader, blamed);
    } catch (const Error& error) {
        program->location(blamed).fail(error.what());
    }
    scale_decimals(*program);
    return program;
}

}  // namespace bezzel::flatzinc
