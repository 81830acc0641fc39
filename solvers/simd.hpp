// Picks vector instructions at run time. A file of vector code includes this header, and then has
// Highway compile it once for each instruction set; BEZZEL_DISPATCH calls the best of those copies.
// Highway's own dispatch is not used because it lives in a shared library, and loading that takes
// longer than solving a small problem.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>

// What Highway compiles: four levels and plain code on x86-64, elsewhere only what the compiler may
// assume. The kernels keep vectors in arrays, so the length of a vector must be known.
#ifdef __x86_64__
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS HWY_SSSE3
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
// Its assertions would call the library.
#define HWY_IS_DEBUG_BUILD 0

namespace bezzel::simd {

/// Each level has all the instructions of those before it.
enum class Level { plain, sse4, avx2, avx512, avx512_with_popcount };

/// The best level of this processor, unless a test has set a limit.
Level level();

/// For tests, which run the copy of every level: use none above `most` from now on.
void limit_level(Level most);

/// Takes the copies of a function from the plain one up, with nullptr for any not compiled.
template <class Function, class... Copies>
Function* best_copy(Function* plain, Copies... others) {
    const std::array<Function*, 1 + sizeof...(others)> copies{plain, others...};
    auto best = static_cast<std::size_t>(level());
    while (copies[best] == nullptr) --best;
    return copies[best];
}

/// The width of the widest vector.
inline constexpr std::size_t alignment = 64;

struct AlignedDelete {
    void operator()(void* memory) const { ::operator delete (memory, std::align_val_t{alignment}); }
};

/// An array that starts on a vector's boundary.
template <class T>
using AlignedArray = std::unique_ptr<T[], AlignedDelete>;  // NOLINT(*c-arrays)

/// Leaves the elements unset, so the pages that a search never reaches cost nothing.
template <class T>
AlignedArray<T> allocate_aligned(std::size_t size) {
    void* memory = ::operator new (size * sizeof(T), std::align_val_t{alignment});
    return AlignedArray<T>(static_cast<T*>(memory));
}

}  // namespace bezzel::simd

#define BEZZEL_DISPATCH(function)                                                        \
    ::bezzel::simd::best_copy(&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function), \
                              HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function),      \
                              HWY_CHOOSE_AVX3_DL(function))
