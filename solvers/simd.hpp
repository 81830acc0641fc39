// Which instruction sets Highway compiles vector code for; it picks among them at run time. Include
// this before any header of Highway's.
#pragma once

// Four sets and plain code on x86-64, and elsewhere only what the compiler may assume. Our code
// keeps vectors in arrays, so the length of a vector must be known.
#ifdef __x86_64__
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS HWY_SSSE3
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>
