#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <bezzel/csp/count.hpp>

namespace bezzel::cli {

/// A JSON value on its way out. It holds only its text, which keeps a large result small and this
/// header quick to compile.
///
///     Json::object({{"colors", colors}, {"proved", true}})
class Json {
public:
    // NOLINTBEGIN(*explicit*): values convert, so that an object reads like one.
    Json(std::nullptr_t = nullptr) : text_("null") {}
    template <std::integral Integer>
    Json(Integer value)
        : text_(!std::same_as<Integer, bool> ? std::to_string(value)
                : value                      ? "true"
                                             : "false") {}
    Json(double value);
    Json(std::string_view value);
    Json(const std::string& value) : Json(std::string_view(value)) {}
    Json(const char* value) : Json(std::string_view(value)) {}
    template <class T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
    template <class T>
    Json(const std::vector<T>& values) : text_("[]") {
        for (const T& value : values) push(value);
    }
    // NOLINTEND(*explicit*)

    static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});
    static Json array() { return verbatim("[]"); }
    /// A number or, above 2^53 where readers would round it, a string of digits.
    static Json count(Count count);
    /// Text that is JSON already, such as the digits of an exact decimal.
    static Json verbatim(std::string text);

    /// Adds a member to an object. Keys are not compared.
    Json& set(std::string_view key, const Json& value);
    /// Adds an item to an array.
    Json& push(const Json& value);
    /// Adds all the members of another object.
    Json& merge(const Json& other);

    /// It never holds a '<', so it is also safe inside a page's script.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    Json& append(std::string_view item);

    std::string text_;
};

}  // namespace bezzel::cli
