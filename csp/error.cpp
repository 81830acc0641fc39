#include <fmt/format.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/csp/variable.hpp>

namespace bezzel {

Error::~Error() = default;

void refuse_value(Wide value) {
    throw Error(fmt::format("{} is too large: values must lie within +-2^60", value));
}

}  // namespace bezzel
