#include <algorithm>
#include <istream>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <bezzel/cli/jobs/shard_result.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/solvers/parallel/checkpoint.hpp>
#include <bezzel/solvers/parallel/tally.hpp>

namespace bezzel::cli {
namespace {

/// Lets a stream read a stretch of text in place.
class TextWindow : public std::streambuf {
public:
    explicit TextWindow(std::string_view text) {
        char* const start = const_cast<char*>(text.data());  // it is only read
        setg(start, start, start + text.size());
    }
    [[nodiscard]] std::size_t used() const { return gptr() - eback(); }
};

/// Drops all before the next JSON object. False if there is none.
bool skip_to_object(std::string_view& text) {
    for (; text.find('{') != std::string_view::npos; text.remove_prefix(1)) {
        text.remove_prefix(text.find('{'));
        const std::size_t next = text.find_first_not_of(" \t\r\n", 1);
        if (next != std::string_view::npos && text[next] == '"') return true;
    }
    return false;
}

/// Takes one JSON value off the front of `text`, or else one character. A bound on its size also
/// bounds its nesting, and the time spent on text that only starts like JSON.
std::optional<nlohmann::json> take_json(std::string_view& text) {
    constexpr std::size_t most_bytes = 1 << 12;
    TextWindow window(text.substr(0, most_bytes));
    std::istream in(&window);
    try {
        nlohmann::json value;
        in >> value;
        text.remove_prefix(window.used());
        return value;
    } catch (const nlohmann::json::exception&) {
        text.remove_prefix(1);  // A kill may have cut it short, and a whole one may follow.
        return std::nullopt;
    }
}

/// It covers the values and not their layout, so a result may pass through other JSON tools.
std::string checksum_of(const ShardResult& shard) {
    return checksum(fmt::format("{} {} {} {} {} {}", shard.index, shard.count, shard.job,
                                shard.units, shard.divisor, shard.sum.value_or(0)));
}

ShardResult shard_from(const nlohmann::json& result, const std::string& file) try {
    const nlohmann::json& fields = result.at("shard");
    const std::string damaged = file + " is damaged: its numbers make no sense";
    const auto number = [&](const char* key, std::uint64_t least, std::uint64_t most) {
        const nlohmann::json& value = fields.at(key);
        if (!value.is_number_unsigned()) throw Error(damaged);
        const auto whole = value.get<std::uint64_t>();
        if (whole < least || whole > most) throw Error(damaged);
        return whole;
    };
    ShardResult shard{.job = io::on_one_line(fields.at("job").get<std::string>()), .file = file};
    shard.count = static_cast<std::int64_t>(number("of", 1, most_shards));
    shard.index = static_cast<std::int64_t>(number("index", 1, shard.count));
    shard.units = number("units", 0, std::numeric_limits<std::uint64_t>::max());
    shard.divisor =
        static_cast<unsigned>(number("divisor", 1, std::numeric_limits<unsigned>::max()));
    if (result.at("status") == "partial") {
        shard.sum = parse_count(fields.at("sum").get<std::string>());
        if (!shard.sum) throw Error(damaged);
        // The first release wrote no checksum.
        if (fields.contains("crc32") && fields.at("crc32") != checksum_of(shard)) {
            throw Error(fmt::format("{} is damaged: the checksum of shard {}/{} is wrong", file,
                                    shard.index, shard.count));
        }
    }
    return shard;
} catch (const nlohmann::json::exception&) {
    throw Error(file + " is damaged: it is not the JSON that a shard writes");
}

std::string count_described(const ShardResult& shard) {
    return fmt::format("{}, {} units in {} shards{}", shard.job, shard.units, shard.count,
                       shard.divisor == 1 ? "" : fmt::format(", over {}", shard.divisor));
}

/// The count that most of the results belong to is taken as the one that is meant.
void require_one_count(const std::vector<ShardResult>& shards) {
    std::map<std::string, int> votes;
    for (const ShardResult& shard : shards) ++votes[count_described(shard)];
    const auto popularity = [&](const ShardResult& shard) { return votes[count_described(shard)]; };
    const ShardResult& usual = *std::ranges::max_element(shards, {}, popularity);
    for (const ShardResult& shard : shards) {
        if (count_described(shard) == count_described(usual)) continue;
        throw Error(fmt::format("{} is foreign: it belongs to another count ({}) than {} ({})",
                                shard.file, count_described(shard), usual.file,
                                count_described(usual)));
    }
}

/// Such as "3,7-9", which is also how Slurm's --array takes them.
std::string numbers_in(const std::vector<Stretch>& gaps) {
    std::vector<std::string> words;
    for (const Stretch gap : gaps) {
        words.push_back(gap.size() == 1 ? std::to_string(gap.end)
                                        : fmt::format("{}-{}", gap.begin + 1, gap.end));
    }
    return fmt::format("{}", fmt::join(words, ","));
}

}  // namespace

Answer shard_answer(const ShardResult& shard) {
    Json fields{{"index", shard.index},
                {"of", shard.count},
                {"job", shard.job},
                {"units", shard.units},
                {"divisor", shard.divisor}};
    if (shard.sum) {
        fields["sum"] = fmt::format("{}", *shard.sum);
        fields["crc32"] = checksum_of(shard);
    }
    Answer answer{.partial = shard.sum.has_value(), .details = {{"shard", fields}}};
    if (shard.sum) {  // hours of work must not be lost for want of --json
        answer.text = fmt::format(
            "Shard {}/{} is finished. Give this output, and that of the others, to merge.\n{}\n",
            shard.index, shard.count, json_line({{"status", "partial"}, {"shard", fields}}));
    }
    return answer;
}

std::vector<ShardResult> read_shard_results(const std::string& file, const std::string& text) {
    constexpr std::string_view damaged =
        "is damaged or cut short: it is not the JSON that a shard writes";
    std::string_view complaint = "holds no result; its shard may be unfinished";
    std::vector<ShardResult> shards;
    std::set<std::tuple<std::string, std::int64_t, std::optional<Count>>> seen;
    for (std::string_view rest = text; skip_to_object(rest);) {
        const std::optional<nlohmann::json> result = take_json(rest);
        if (!result) {
            complaint = damaged;
        } else if (!result->contains("shard")) {
            if (complaint != damaged) {
                complaint =
                    "is not the result of a shard: it was made without --shard, or was "
                    "stopped before it began";
            }
        } else {
            ShardResult shard = shard_from(*result, file);
            // A job that is run again reports again.
            if (seen.emplace(count_described(shard), shard.index, shard.sum).second)
                shards.push_back(std::move(shard));
        }
    }
    if (shards.empty()) throw Error(fmt::format("{} {}", file, complaint));
    return shards;
}

Count merge_shards(const std::vector<ShardResult>& shards) {
    if (shards.empty()) throw Error("there is no shard to merge");
    require_one_count(shards);
    const ShardResult& first = shards.front();
    std::map<std::int64_t, std::string> file_of;
    Tally tally;
    for (const ShardResult& shard : shards) {
        const std::string name = fmt::format("shard {}/{}", shard.index, shard.count);
        if (!shard.sum) continue;
        if (const auto [entry, is_new] = file_of.try_emplace(shard.index, shard.file); !is_new) {
            throw Error(
                fmt::format("{} is repeated, in {} and in {}", name, entry->second, shard.file));
        }
        const auto index = static_cast<UnitIndex>(shard.index);
        if (tally.sum() + *shard.sum < tally.sum())
            throw Error("the shards add up to over 128 bits, so one is damaged");
        tally.add({index - 1, index}, *shard.sum);
    }
    for (const ShardResult& shard : shards) {
        if (file_of.contains(shard.index)) continue;
        throw Error(
            fmt::format("shard {}/{} in {} is unfinished", shard.index, shard.count, shard.file));
    }
    if (const auto lacking = first.count - std::ssize(file_of); lacking > 0) {
        throw Error(fmt::format("{} {} of {} {} missing", lacking == 1 ? "shard" : "shards",
                                numbers_in(tally.missing(first.count)), first.count,
                                lacking == 1 ? "is" : "are"));
    }
    if (tally.sum() % first.divisor != 0)
        throw Error("the shards do not add up to a whole count, so one is damaged");
    return tally.sum() / first.divisor;
}

}  // namespace bezzel::cli
