#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bezzel::cli {

struct Option {
    /// "index" for --index; "all,a" for --all and -a; ",t" for -t alone, which is looked up as "t".
    std::string name;
    /// What its value is called in the help, or empty for a flag. A value called FILE or PATH is
    /// never overwritten by --output or --html.
    std::string value;
    std::string help;
    bool repeats = false;
    bool identifies_job = true;  ///< A checkpoint resumes only with the same value.

    /// The name under which Arguments knows it.
    [[nodiscard]] std::string key() const;
};

/// A parsed command line. A value that does not suit the way it is asked for is an Error.
class Arguments {
public:
    using Limits = std::numeric_limits<std::int64_t>;

    /// Throws an Error for an unknown option, a missing value, or a repeat that is not allowed.
    Arguments(const std::vector<std::string>& words, std::span<const Option> options);

    /// The words that are not options.
    [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }

    [[nodiscard]] bool has(std::string_view name) const { return given_.contains(name); }
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    /// Every value of an option that repeats.
    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                                      std::int64_t most = Limits::max()) const;
    /// The position of the value among `choices`.
    [[nodiscard]] std::optional<int> choice(std::string_view name,
                                            const std::vector<std::string>& choices) const;

    /// Throws an Error if `name` is given together with any of `others`.
    void refuse_together(std::string_view name,
                         std::initializer_list<std::string_view> others) const;

private:
    std::vector<std::string> operands_;
    std::map<std::string, std::vector<std::string>, std::less<>> given_;
};

/// Reads an operand or a part of a value. `what` names it in the Error: "N", "--place".
[[nodiscard]] std::int64_t whole_number(std::string_view text, std::string_view what,
                                        std::int64_t least,
                                        std::int64_t most = Arguments::Limits::max());

/// The position of `text` among `choices`, or an Error that suggests or lists them.
[[nodiscard]] int one_of(std::string_view text, std::string_view what,
                         const std::vector<std::string>& choices);

/// The options as a wrapped, two-column list under a heading.
[[nodiscard]] std::string describe(const std::string& heading, std::span<const Option> options);

}  // namespace bezzel::cli
