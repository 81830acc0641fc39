#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <string>

#include <fmt/core.h>

#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/queens/param.hpp>

namespace bezzel::queens {
namespace {

/// A number or a pair of numbers, and the line on which it stands.
struct ParamEntry {
    int first = 0;
    int second = 0;
    int line = 0;
};

class ParamParser {
public:
    ParamParser(std::string_view text, std::string_view name) : rest_(text), name_(name) {}

    Puzzle run() {
        advance();
        while (!token_.empty()) read_statement();
        if (!values_.contains("n")) fail(0, "no \"letting n = ...\" gives the size");
        const ParamEntry size = values_["n"].front();
        require(size.first, 0, max_puzzle_size, size.line, "n");

        Puzzle puzzle{size.first};
        puzzle.placed = squares("init", puzzle.n, 0);
        puzzle.blocked = squares("blocks", puzzle.n, 1);
        puzzle.excluded = diagonals(puzzle.n);
        return puzzle;
    }

private:
    [[noreturn]] void fail(int line, std::string_view what) const {
        io::Location{std::string(name_), static_cast<std::size_t>(line)}.fail(what);
    }

    [[noreturn]] void expected(std::string_view what) const {
        fail(line_, fmt::format("expected {}, found {}", what,
                                token_.empty() ? "the end of the file" : io::in_quotes(token_)));
    }

    void require(int value, int low, int high, int line, std::string_view what) const {
        if (value >= low && value <= high) return;
        fail(line, fmt::format("{} must be from {} to {}, not {}", what, low, high, value));
    }

    void skip_line() { rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size())); }

    /// Reads the next token, in lower case: a word, a number or one other character.
    void advance() {
        while (!rest_.empty() &&
               (rest_[0] == '$' || std::isspace(static_cast<unsigned char>(rest_[0])) != 0)) {
            if (rest_[0] == '\n') ++line_;
            rest_[0] == '$' ? skip_line() : rest_.remove_prefix(1);
        }
        const auto in_word = [](unsigned char c) {
            return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
        };
        const auto length = std::find_if_not(rest_.begin(), rest_.end(), in_word) - rest_.begin();
        token_ = rest_.substr(0, std::max<std::size_t>(length, 1));
        rest_.remove_prefix(token_.size());
        for (char& c : token_) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }

    bool accept(std::string_view token) {
        if (token_ != token) return false;
        advance();
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) expected(fmt::format("\"{}\"", token));
    }

    void read_statement() {
        if (token_ == "language") {
            skip_line();
            return advance();
        }
        accept("letting");
        const std::string key = token_;
        const bool is_number = key == "n" || key == "numdiags";
        if (!is_number && key != "init" && key != "blocks" && key != "diags") {
            expected("n, init, blocks, diags or numdiags");
        }
        if (values_.contains(key)) fail(line_, fmt::format("{} is given twice", key));
        advance();
        if (!accept("be")) expect("=");
        const int line = line_;
        values_[key] = is_number ? std::vector{ParamEntry{read_number(), 0, line}} : read_pairs();
        accept(";");
    }

    int read_number() {
        int number = 0;
        const char* end = token_.data() + token_.size();
        const auto result = std::from_chars(token_.data(), end, number);
        if (result.ec == std::errc::result_out_of_range) expected("a smaller number");
        if (result.ec != std::errc() || result.ptr != end) expected("a whole number");
        advance();
        return number;
    }

    /// Essence' lets a list end with a comma, or with the range of its indices: `; int(1..2)]`.
    void close_list() {
        accept(",");
        if (accept(";")) {
            expect("int");
            expect("(");
            if (token_ != ")") advance();
            expect(")");
        }
        expect("]");
    }

    std::vector<ParamEntry> read_pairs() {
        std::vector<ParamEntry> pairs;
        expect("[");
        for (bool more = true; more && token_ == "["; more = accept(",")) {
            ParamEntry& pair = pairs.emplace_back(ParamEntry{.line = line_});
            advance();
            pair.first = read_number();
            expect(",");
            pair.second = read_number();
            close_list();
        }
        close_list();
        return pairs;
    }

    std::vector<Square> squares(const std::string& key, int n, int origin) {
        const std::string what = "a row or column in " + key;
        std::vector<Square> result;
        for (const ParamEntry& pair : values_[key]) {
            for (const int value : {pair.first, pair.second})
                require(value, origin, origin + n - 1, pair.line, what);
            result.push_back({pair.first - origin, pair.second - origin});
        }
        return result;
    }

    std::vector<Diagonal> diagonals(int n) {
        std::vector<Diagonal> result;
        for (const ParamEntry& pair : values_["diags"]) {
            require(pair.first, 0, 2 * n - 2, pair.line, "a diagonal's number");
            require(pair.second, 0, 1, pair.line, "a diagonal's kind");
            result.push_back(pair.second == 1
                                 ? Diagonal{Diagonal::Kind::sum, pair.first}
                                 : Diagonal{Diagonal::Kind::difference, pair.first - (n - 1)});
        }
        for (const ParamEntry& stated : values_["numdiags"]) {
            if (stated.first == std::ssize(result)) continue;
            fail(stated.line, fmt::format("numdiags is {}, but diags lists {}; to use only the "
                                          "first few, give --diagonals",
                                          stated.first, result.size()));
        }
        return result;
    }

    std::string_view rest_;
    std::string_view name_;
    std::string token_;  ///< Empty at the end of the text.
    int line_ = 1;
    std::map<std::string, std::vector<ParamEntry>> values_;
};

}  // namespace

Puzzle parse_param(std::string_view text, std::string_view name) {
    return ParamParser(text, name).run();
}

}  // namespace bezzel::queens
