#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <bezzel/cli/runner/json.hpp>

namespace bezzel::cli {
namespace {

/// Up to here, a double holds every integer.
constexpr std::int64_t largest_exact = std::int64_t{1} << 53;

bool is_large_integer(const Json& value) {
    if (value.is_number_unsigned()) return value.get<std::uint64_t>() > largest_exact;
    if (!value.is_number_integer()) return false;
    return value.get<std::int64_t>() > largest_exact || value.get<std::int64_t>() < -largest_exact;
}

void quote_large_integers(Json& value) {
    if (is_large_integer(value)) value = value.dump();
    if (!value.is_structured()) return;
    for (Json& part : value) quote_large_integers(part);
}

}  // namespace

void add_member(Json& object, std::string key, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
}

Json json_count(Count count) {
    if (count > largest_exact) return fmt::format("{}", count);
    return static_cast<std::uint64_t>(count);
}

Json json_decimal(const std::string& digits) {
    Json number = Json::parse(digits);
    const auto length = std::ranges::count_if(digits, [](char c) { return c >= '0' && c <= '9'; });
    if (number.is_number_float() && length > std::numeric_limits<double>::digits10) return digits;
    return number;
}

Json json_seconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

std::string json_line(Json value) {
    quote_large_integers(value);
    // With an indent of 0 there is a space after each colon, and a line break after each comma.
    std::string text = value.dump(0, ' ', false, Json::error_handler_t::replace);
    boost::replace_all(text, ",\n", ", ");
    std::erase(text, '\n');
    boost::replace_all(text, "<", "\\u003c");
    return text;
}

}  // namespace bezzel::cli
