#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include <bezzel/csp/runtime/count.hpp>

namespace bezzel::cli {

/// Its objects keep their members in the order of insertion.
using Json = nlohmann::ordered_json;

/// Adds a member whose key is new. It takes constant time, where `object[key]` searches the keys.
void add_member(Json& object, std::string key, Json value);

/// A number or, where readers would round it, a string.
[[nodiscard]] Json json_count(Count count);
/// The same for the digits of a decimal, such as "-12.5".
[[nodiscard]] Json json_decimal(const std::string& digits);
/// To the microsecond.
[[nodiscard]] Json json_seconds(double seconds);

/// The text, on one line. An integer beyond 2^53, which readers would round, becomes a string. The
/// text holds no '<', so it is also safe inside a page's script.
[[nodiscard]] std::string json_line(Json value);

}  // namespace bezzel::cli
