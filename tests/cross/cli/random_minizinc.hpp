// Random MiniZinc expressions over one array, `x`, each with its own account of what it means.

#pragma once

#include "cross/cli/questions.hpp"

namespace bezzel::testing {

/// Has no value where it divides by zero or indexes outside an array.
struct MznNumber {
    std::string text;
    std::function<std::optional<int>(const Numbers& x)> value;
};

/// Is false where one of its own numbers has no value.
struct MznCondition {
    std::string text;
    std::function<bool(const Numbers& x)> holds;
};

class MznDraw {
public:
    /// `x` has `size` variables.
    MznDraw(Random& random, int size) : random_(random), size_(size) {}

    /// Unless `partial`, it always has a value.
    MznNumber number(int depth, bool partial = true);
    /// Some globals cannot be reified, so they appear only at the top.
    MznCondition constraint();

private:
    int between(int min, int max) { return static_cast<int>(random_.between(min, max)); }
    MznNumber simple_number();
    std::vector<MznNumber> simple_numbers(int count);
    MznNumber arithmetic(int depth, bool partial);
    MznCondition condition(int depth);
    MznCondition comparison(int depth);
    MznCondition reifiable_global();
    MznCondition top_global();

    Random& random_;
    int size_;
};

}  // namespace bezzel::testing
