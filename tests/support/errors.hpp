#pragma once

#include <string>

#include <bezzel/csp/error.hpp>

namespace bezzel::test {

/// The message of the Error that `action` throws, or "no error".
template <class Action>
std::string error_of(Action action) {
    try {
        static_cast<void>(action());
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace bezzel::test
