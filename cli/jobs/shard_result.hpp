// What a shard reports, and how the reports of all the shards of a count add up.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bezzel/cli/runner/answer.hpp>

namespace bezzel::cli {

inline constexpr std::int64_t most_shards = 1'000'000;

struct ShardResult {
    std::int64_t index = 1;  ///< From 1.
    std::int64_t count = 1;
    std::string job;  ///< The identity of the whole job, and its number of units.
    std::uint64_t units = 0;
    unsigned divisor = 1;
    std::optional<Count> sum;  ///< Empty if the shard is unfinished.
    std::string file;          ///< Where it was read from.
};

[[nodiscard]] Answer shard_answer(const ShardResult& shard);

/// Each different result in a file, which may be a log with any other text around them. Throws an
/// Error if there is none, or one has been altered.
[[nodiscard]] std::vector<ShardResult> read_shard_results(const std::string& file,
                                                          const std::string& text);

/// The count. Throws an Error that names any foreign, repeated, unfinished or missing shard. One
/// that was stopped and later finished is finished.
[[nodiscard]] Count merge_shards(const std::vector<ShardResult>& shards);

}  // namespace bezzel::cli
