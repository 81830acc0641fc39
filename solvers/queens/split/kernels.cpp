// Highway compiles this file once for each instruction set, by including it again.
#include <array>
#include <bit>
#include <type_traits>
#include <utility>

#include <bezzel/solvers/queens/split/kernels.hpp>
#include <bezzel/solvers/simd.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bezzel/solvers/queens/split/kernels.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bezzel/solvers/queens/split/tables-inl.hpp>
#include <bezzel/solvers/queens/split/dense-inl.hpp>
#include <bezzel/solvers/queens/split/bit_lister-inl.hpp>
#include <bezzel/solvers/queens/split/sparse-inl.hpp>
#include <bezzel/solvers/queens/split/products-inl.hpp>
// clang-format on

#if HWY_ONCE
namespace bezzel::queens::split {

HWY_EXPORT(dense_slowdown);
HWY_EXPORT(count_sparse_pairs);
HWY_EXPORT(count_dense_pairs);
HWY_EXPORT(sum_transposed_products);

double dense_slowdown() { return HWY_DYNAMIC_DISPATCH(dense_slowdown)(); }

void count_pairs(const Index& index, const Stream& stream, std::size_t streamed_cells,
                 Matrix& matrix, Scratch& scratch, StopCheck& stop) {
    matrix.resize(streamed_cells, index.column_count);
    matrix.clear();
    if (index.is_sparse) {
        HWY_DYNAMIC_DISPATCH(count_sparse_pairs)(index, stream, matrix, scratch, stop);
    } else {
        HWY_DYNAMIC_DISPATCH(count_dense_pairs)(index, stream, matrix, scratch, stop);
    }
}

bool sum_products(const PairCounts& black, const PairCounts& white, std::span<std::uint64_t> sums,
                  Scratch& scratch) {
    return HWY_DYNAMIC_DISPATCH(sum_transposed_products)(black, white, sums, scratch.transposed);
}

}  // namespace bezzel::queens::split
#endif
