// The grammar of FlatZinc, for PEGTL. One token always decides between alternatives, so the parser
// never goes back over anything that an action has seen, and an error is reported where it is.

#pragma once

#include <tao/pegtl.hpp>

namespace bezzel::flatzinc::grammar {

using namespace tao::pegtl;  // NOLINT(*using-namespace)

struct Comment : seq<one<'%'>, until<eolf>> {};
struct Skip : star<sor<space, Comment>> {};

template <class Rule>
struct Token : seq<Rule, Skip> {};
template <char... Letters>
struct Symbol : Token<string<Letters...>> {};
template <char... Letters>
struct Word : Token<keyword<Letters...>> {};

// Rules named in `must` have a description in parser.cpp.
struct Colon : Symbol<':'> {};
struct Semicolon : Symbol<';'> {};
struct Dots : Symbol<'.', '.'> {};
struct Of : Word<'o', 'f'> {};
template <char Bracket>
struct Open : Symbol<Bracket> {};
template <char Bracket>
struct Close : Symbol<Bracket> {};

/// Items between brackets. A comma may follow the last.
template <char Left, class Item, char Right>
struct Bracketed : seq<Open<Left>, opt<list_tail<Item, Symbol<','>>>, must<Close<Right>>> {};

// ---- Expressions ----

struct Expression;

struct Exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>> {};
struct Decimal : seq<plus<digit>, opt<one<'.'>, plus<digit>>, opt<Exponent>> {};
struct Hexadecimal : seq<string<'0', 'x'>, plus<xdigit>> {};
struct Octal : seq<string<'0', 'o'>, plus<odigit>> {};
struct Infinity : keyword<'i', 'n', 'f', 'i', 'n', 'i', 't', 'y'> {};
struct Digits : seq<opt<one<'-', '+'>>, sor<Hexadecimal, Octal, Decimal, Infinity>> {};
struct Number : Token<Digits> {};
struct RangeEnd : if_must<Dots, Number> {};
struct NumberOrRange : seq<Number, opt<RangeEnd>> {};

struct Letters : identifier {};
struct Name : Token<Letters> {};
struct Arguments : Bracketed<'(', Expression, ')'> {};
struct Subscript : if_must<Symbol<'['>, Number, Symbol<']'>> {};
struct Reference : success {};
struct Named : seq<Name, sor<Arguments, seq<Reference, opt<Subscript>>>> {};

struct Array : Bracketed<'[', Expression, ']'> {};
struct Set : Bracketed<'{', Number, '}'> {};
struct Characters : star<sor<seq<one<'\\'>, not_one<'\n'>>, not_one<'"', '\n'>>> {};
struct String : if_must<one<'"'>, Characters, Symbol<'"'>> {};

struct Expression : sor<NumberOrRange, Named, Array, Set, String> {};

struct NoArguments : success {};
struct Call : seq<Name, sor<Arguments, NoArguments>> {};
struct Annotation : sor<Call, String> {};
struct Annotations : star_must<Symbol<':', ':'>, Annotation> {};

// ---- Types ----

struct Bool : Word<'b', 'o', 'o', 'l'> {};
struct Int : Word<'i', 'n', 't'> {};
struct Float : Word<'f', 'l', 'o', 'a', 't'> {};
struct Values : sor<seq<Number, must<RangeEnd>>, Set> {};
struct Scalar : sor<Bool, Int, Float, Values> {};
struct SetOf : if_must<Word<'s', 'e', 't'>, Of, Scalar> {};
struct VarKeyword : Word<'v', 'a', 'r'> {};
struct Base : sor<Scalar, SetOf> {};
/// Not in the specification, but MiniZinc declares the lists of an annotation so.
struct StringType : Word<'s', 't', 'r', 'i', 'n', 'g'> {};
struct Element : sor<if_must<VarKeyword, Base>, Base, StringType> {};
struct IndexSet : seq<Number, must<RangeEnd>> {};
struct ArrayOf
    : if_must<Word<'a', 'r', 'r', 'a', 'y'>, Symbol<'['>, IndexSet, Symbol<']'>, Of, Element> {};

// ---- Items ----

/// A solver knows its own predicates, so their declarations are passed over.
struct PredicateItem : if_must<Word<'p', 'r', 'e', 'd', 'i', 'c', 'a', 't', 'e'>,
                               star<sor<Comment, not_one<';'>>>, Semicolon> {};

struct Definition : if_must<Symbol<'='>, Expression> {};
struct DeclarationItem
    : if_must<sor<Element, ArrayOf>, Colon, Name, Annotations, opt<Definition>, Semicolon> {};

struct ConstraintItem : if_must<Word<'c', 'o', 'n', 's', 't', 'r', 'a', 'i', 'n', 't'>, Name,
                                Arguments, Annotations, Semicolon> {};

struct Minimize : if_must<Word<'m', 'i', 'n', 'i', 'm', 'i', 'z', 'e'>, Expression> {};
struct Maximize : if_must<Word<'m', 'a', 'x', 'i', 'm', 'i', 'z', 'e'>, Expression> {};
struct Aim : sor<Word<'s', 'a', 't', 'i', 's', 'f', 'y'>, Minimize, Maximize> {};
struct SolveItem : if_must<Word<'s', 'o', 'l', 'v', 'e'>, Annotations, Aim, opt<Semicolon>> {};

struct File
    : seq<Skip, star<sor<ConstraintItem, DeclarationItem, PredicateItem>>, must<SolveItem, eof>> {};

}  // namespace bezzel::flatzinc::grammar
