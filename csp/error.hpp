#pragma once

#include <stdexcept>

namespace bezzel {

/// A mistake in a model, an option or an input file. The message is one line, written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    ~Error() override;
};

}  // namespace bezzel
