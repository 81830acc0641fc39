#include <fmt/core.h>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/jobshop/shop.hpp>

namespace bezzel::jobshop {

namespace {

/// What the two formats share. Machines may count from 0 or from 1.
class ShopReader {
public:
    explicit ShopReader(io::TextReader& in) : in_(in) {
        skip_title();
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

    Choice choice() {
        const auto machine = static_cast<int>(in_.integer("a machine", 0, machines));
        seen_zero_ = seen_zero_ || machine == 0;
        seen_top_ = seen_top_ || machine == machines;
        if (seen_zero_ && seen_top_) {
            in_.fail(fmt::format("there are {0} machines, but both 0 and {0} are used", machines));
        }
        return {machine, in_.integer_on_line("a duration", 0, max_duration)};
    }

    int jobs, machines;
    Shop shop;

private:
    /// Published files put a name and a description above the numbers.
    void skip_title() {
        while (in_.next_line()) {
            const std::vector<std::string_view> words = io::split(in_.rest_of_line());
            if (io::parse_integer(words[0]) && (words.size() == 1 || io::parse_integer(words[1])))
                return;
        }
        in_.fail("found no line with the numbers of jobs and machines");
    }

    io::TextReader& in_;
    bool seen_zero_ = false, seen_top_ = false;
};

}  // namespace

Shop read_classic(io::TextReader in) {
    ShopReader reader(in);
    in.location().limit(Value{reader.jobs} * reader.machines, max_operations, "operations");
    for (int job = 0; job < reader.jobs; ++job) {
        reader.begin_job(job);
        const std::size_t numbers = io::split(in.rest_of_line()).size();
        if (numbers != 2 * static_cast<std::size_t>(reader.machines)) {
            in.fail(fmt::format(
                "expected {} pairs of a machine and a duration, but found {} numbers (for jobs of "
                "other lengths or a choice of machines, use the .fjs format and file name)",
                reader.machines, numbers));
        }
        while (!in.at_line_end()) reader.add_operation(job).choices = {reader.choice()};
    }
    in.expect_end();
    return std::move(reader.shop);
}

Shop read_flexible(io::TextReader in) {
    ShopReader reader(in);  // a third number, the mean count of choices, is not needed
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
    in.expect_end();
    return std::move(reader.shop);
}

Shop read_shop(const std::string& path) {
    io::TextReader in = io::TextReader::open(path, "#+");
    return io::extension(path) == ".fjs" ? read_flexible(std::move(in))
                                         : read_classic(std::move(in));
}

}  // namespace bezzel::jobshop
