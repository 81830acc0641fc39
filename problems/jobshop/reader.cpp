#include <utility>

#include <fmt/core.h>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::jobshop {

namespace {

/// Published files put a name and a description above the numbers.
bool is_numbers(const io::TextReader& in) {
    const std::string_view line = in.rest_of_line();
    const std::vector<std::string_view> words = io::split(line.substr(0, 80));
    return io::parse_integer(words[0]) && (words.size() == 1 || io::parse_integer(words[1]));
}

/// The lines on which the shops of a file begin: the first of numbers after each title. Where
/// titles start with "instance", as OR-Library's do, the text above the first is a preface.
std::vector<std::size_t> first_lines(io::TextReader in) {
    std::vector<std::size_t> lines;
    bool after_title = true, has_instances = false;
    while (in.next_line()) {
        if (is_numbers(in)) {
            if (std::exchange(after_title, false)) lines.push_back(in.location().line);
            continue;
        }
        const std::string_view title = in.rest_of_line();
        if (title.starts_with("instance ") && io::split(title).size() == 2 &&
            !std::exchange(has_instances, true))
            lines.clear();
        after_title = after_title || !io::is_one_of(title, "times, machines, processing times");
    }
    if (lines.empty()) in.fail("found no line with the numbers of jobs and machines");
    return lines;
}

/// What the formats share. Machines may count from 0 or from 1.
class ShopReader {
public:
    ShopReader(io::TextReader& in, std::optional<std::int64_t> index) : in_(in) {
        const std::vector<std::size_t> lines = first_lines(in);
        const std::size_t chosen = io::chosen_problem(in, std::ssize(lines), index);
        is_last_ = chosen == lines.size();
        while (in.location().line < lines[chosen - 1]) in.next_line();
        jobs = static_cast<int>(in.integer_on_line("the number of jobs", 1, max_operations));
        machines =
            static_cast<int>(in.integer_on_line("the number of machines", 1, max_operations));
        shop.machine_end = machines + 1;
    }

    void begin_job(int job) {
        if (!in_.next_line()) in_.fail(fmt::format("the file ends after {} of {} jobs", job, jobs));
    }

    Operation& add_operation(int job) {
        in_.location().limit(shop.size() + 1, max_operations, "operations");
        return shop.operations.emplace_back(Operation{job, {}});
    }

    int machine() {
        const auto number = static_cast<int>(in_.integer("a machine", 0, machines));
        seen_zero_ = seen_zero_ || number == 0;
        seen_top_ = seen_top_ || number == machines;
        if (seen_zero_ && seen_top_) {
            in_.fail(fmt::format("there are {0} machines, but both 0 and {0} are used", machines));
        }
        return number;
    }

    Choice choice() { return {machine(), in_.integer_on_line("a duration", 0, max_duration)}; }

    Shop finish() {
        if (is_last_ || (!in_.at_end() && is_numbers(in_))) in_.expect_end();
        return std::move(shop);
    }

    int jobs, machines;
    Shop shop;

private:
    io::TextReader& in_;
    bool seen_zero_ = false, seen_top_ = false, is_last_ = false;
};

/// Taillard's layout has all durations, a line for each job, and then the machines likewise.
void read_taillard(io::TextReader& in, ShopReader& reader) {
    const auto skip_heading = [&](std::string_view heading) {
        if (!in.at_end() && io::is_one_of(in.rest_of_line(), heading)) in.next_line();
    };
    skip_heading("times");
    for (int job = 0; job < reader.jobs; ++job) {
        for (int step = 0; step < reader.machines; ++step)
            reader.add_operation(job).choices = {{0, in.integer("a duration", 0, max_duration)}};
        in.expect_line_end();
    }
    skip_heading("machines");
    for (Operation& operation : reader.shop.operations)
        operation.choices[0].machine = reader.machine();
}

}  // namespace

Shop read_classic(io::TextReader in, std::optional<std::int64_t> index) {
    ShopReader reader(in, index);
    in.location().limit(Value{reader.jobs} * reader.machines, max_operations, "operations");
    for (int job = 0; job < reader.jobs; ++job) {
        reader.begin_job(job);
        const std::size_t numbers = io::split(in.rest_of_line()).size();
        if (job == 0 && (!is_numbers(in) || numbers == static_cast<std::size_t>(reader.machines))) {
            read_taillard(in, reader);
            break;
        }
        if (numbers != 2 * static_cast<std::size_t>(reader.machines)) {
            in.fail(fmt::format(
                "expected {} pairs of a machine and a duration, but found {} numbers (for jobs of "
                "other lengths or a choice of machines, use the .fjs format and file name)",
                reader.machines, numbers));
        }
        while (!in.at_line_end()) reader.add_operation(job).choices = {reader.choice()};
    }
    return reader.finish();
}

Shop read_flexible(io::TextReader in, std::optional<std::int64_t> index) {
    ShopReader reader(in, index);  // a third number, the mean count of choices, is not needed
    for (int job = 0; job < reader.jobs; ++job) {
        reader.begin_job(job);
        for (auto left = in.integer("the number of operations", 1, max_operations); left > 0;
             --left) {
            std::vector<Choice>& choices = reader.add_operation(job).choices;
            const auto count =
                in.integer("the number of machines to choose from", 1, reader.machines);
            while (std::ssize(choices) < count) choices.push_back(reader.choice());
            std::ranges::sort(choices, {}, &Choice::machine);
            const auto twice = std::ranges::adjacent_find(choices, {}, &Choice::machine);
            if (twice != choices.end())
                in.fail(fmt::format("one operation lists machine {} twice", twice->machine));
        }
        in.expect_line_end();
    }
    return reader.finish();
}

Shop read_shop(const std::string& path, std::optional<std::int64_t> index) {
    io::TextReader in = io::TextReader::open(path, "#+");
    return io::extension(path) == ".fjs" ? read_flexible(std::move(in), index)
                                         : read_classic(std::move(in), index);
}

}  // namespace bezzel::jobshop
