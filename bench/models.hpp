// The models that library.py times, written with the public interface alone.

#pragma once

#include <map>
#include <string>

#include <bezzel/csp/runtime/collector.hpp>

namespace bezzel::bench {

/// Fills in the model for size n, and says what is asked of it.
using Builder = Goal (*)(Model& model, int n);

const std::map<std::string, Builder>& builders();

}  // namespace bezzel::bench
