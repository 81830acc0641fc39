// A libFuzzer target: any text must become a model or an Error. See docs/minizinc.md.

#include <bezzel/csp/error.hpp>
#include <bezzel/problems/flatzinc/flatzinc.hpp>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        const auto program = bezzel::flatzinc::parse("fuzz.fzn", std::string(data, data + size));
        const bezzel::flatzinc::Instance instance = translate(*program);
        static_cast<void>(instance.text(bezzel::Solution(instance.model)));
    } catch (const bezzel::Error&) {  // a refusal is a right answer
    }
    return 0;
}
