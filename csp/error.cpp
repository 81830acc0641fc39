#include <bezzel/csp/error.hpp>

namespace bezzel {

Error::~Error() = default;

}  // namespace bezzel
