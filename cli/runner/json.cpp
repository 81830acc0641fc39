#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bezzel/cli/runner/json.hpp>

namespace bezzel::cli {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view value)
    : text_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    boost::replace_all(text_, "<", "\\u003c");
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json object = verbatim("{}");
    for (const auto& [key, value] : members) object.set(key, value);
    return object;
}

Json Json::count(Count count) {
    std::string digits = fmt::format("{}", count);
    return count > Count{1} << 53 ? Json(digits) : verbatim(std::move(digits));
}

Json Json::verbatim(std::string text) {
    Json value;
    value.text_ = std::move(text);
    return value;
}

Json& Json::set(std::string_view key, const Json& value) {
    return append(Json(key).text_ + ": " + value.text_);
}

Json& Json::push(const Json& value) { return append(value.text_); }

Json& Json::merge(const Json& other) {
    const std::string_view members =
        std::string_view(other.text_).substr(1, other.text_.size() - 2);
    return members.empty() ? *this : append(members);
}

Json& Json::append(std::string_view item) {
    const char closing = text_.back();
    text_.pop_back();
    if (text_.size() > 1) text_ += ", ";
    text_ += item;
    text_ += closing;
    return *this;
}

}  // namespace bezzel::cli
