// Each function starts a Job. The package's own functions wait for it.
#include <fmt/core.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <bezzel/cli/classroom/search_page.hpp>
#include <bezzel/cli/classroom/trace.hpp>
#include <bezzel/cli/runner/compare.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/python/job.hpp>
#include <bezzel/python/options.hpp>
#include <bezzel/python/reader.hpp>
#include <bezzel/solvers/explain.hpp>
#include <bezzel/solvers/queens/count.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/textbook/textbook.hpp>

namespace bezzel::python {
namespace {

using SharedSnapshot = std::shared_ptr<const Snapshot>;

/// `work` gets the job, a copy of the model, and the options with the job's stop token.
template <class Work>
std::unique_ptr<Job> start(const PyModel& model, const nb::dict& keywords, Work work) {
    const auto snapshot = std::make_shared<const Snapshot>(model);
    return std::make_unique<Job>([=, options = read_options(keywords, model, snapshot)](
                                     Job& job, const std::stop_token& stop) mutable -> Job::Finish {
        options.stop = stop;
        return work(job, snapshot, options);
    });
}

cli::Picture read_picture(const PyModel& model, nb::handle queens, nb::handle grid, int box) {
    Reader reader;
    cli::Picture picture;
    if (!queens.is_none()) picture = cli::Picture::queens(reader.read<Vars>(queens));
    if (!grid.is_none()) {
        const auto rows = reader.read<std::vector<Vars>>(grid);
        picture = cli::Picture::grid({}, rows.empty() ? 0 : static_cast<int>(rows[0].size()), box);
        for (const Vars& row : rows) {
            if (row.size() != rows[0].size())
                throw Error("the rows of a grid must be equally long");
            picture.cells.insert(picture.cells.end(), row.begin(), row.end());
        }
    }
    for (const Var x : picture.cells) model.state->model.require_own(x);
    return picture;
}

std::unique_ptr<Job> start_search(const PyModel& model, Goal goal, const nb::dict& keywords) {
    return start(model, keywords,
                 [=](Job& job, const SharedSnapshot& snapshot, const Options& options) {
                     const SolutionCallback deliver = [&](const Solution& solution) {
                         job.deliver({solution, snapshot});
                     };
                     return [snapshot, result = solve(snapshot->model, goal, options,
                                                      goal == Goal::all ? deliver : nullptr)] {
                         return result_fields(result, snapshot);
                     };
                 });
}

std::unique_ptr<Job> start_explaining(const PyModel& model, const nb::dict& keywords) {
    return start(model, keywords, [](Job&, const SharedSnapshot& snapshot, const Options& options) {
        return [found = explain(snapshot->model, options)] {
            return nb::make_tuple(cli::status_name(found.status), found.conflict, found.minimal);
        };
    });
}

std::unique_ptr<Job> start_tracing(const PyModel& model, Goal goal, const cli::Picture& picture,
                                   std::int64_t steps, const nb::dict& keywords) {
    return start(model, keywords, [=](Job&, const SharedSnapshot& snapshot, const Options& given) {
        Options options = textbook::with_textbook_solver(given);
        std::string text;
        cli::Trace trace(snapshot->model, picture, options,
                         [&](std::string_view lines) { text += lines; });
        std::stop_source enough;
        const std::stop_callback relay(given.stop, [&] { enough.request_stop(); });
        options.stop = enough.get_token();
        std::int64_t told = 0;
        options.on_step = [&](const Step& step) {
            if (told++ < steps) return trace.hear(step);
            enough.request_stop();
        };
        const Deadline deadline(options.time_limit, options.stop);
        solve(snapshot->model, goal, options, [](const Solution&) {});
        trace.flush();
        if (deadline.passed()) text += "The trace stops here, before the search has ended.\n";
        return [text] { return nb::cast(text); };
    });
}

std::unique_ptr<Job> start_comparing(const PyModel& model, Goal goal,
                                     std::vector<std::string> solvers, const nb::dict& keywords) {
    for (std::string& entry : solvers) {
        std::ranges::replace(entry, '_', '-');
        static_cast<void>(with_solver(entry, {}));
    }
    if (solvers.empty()) throw Error("name at least one solver to compare");
    return start(model, keywords,
                 [=](Job&, const SharedSnapshot& snapshot, const Options& options) {
                     std::vector<cli::Contender> contenders;
                     for (const std::string& entry : solvers)
                         contenders.push_back(cli::contender(goal, snapshot->model, entry));
                     const cli::Answer answer = cli::compare(contenders, goal, options);
                     return [text = *answer.text, html = *answer.page,
                             rows = std::vector<std::vector<std::string>>(*answer.rows)] {
                         return nb::make_tuple(text, html, rows);
                     };
                 });
}

std::unique_ptr<Job> start_page(const PyModel& model, Goal goal, const cli::Picture& picture,
                                const std::vector<std::string>& solvers, const std::string& title,
                                std::optional<std::int64_t> steps, const nb::dict& keywords) {
    using cli::SearchPage;
    if (steps && (*steps < 1 || *steps > SearchPage::most_steps))
        throw Error(fmt::format("a page holds 1 to {} steps", SearchPage::most_steps));
    return start(
        model, keywords, [=](Job&, const SharedSnapshot& snapshot, const Options& options) {
            if (!SearchPage::can_draw(snapshot->model)) {
                throw Error(fmt::format("a search is drawn for up to {} variables and {} values",
                                        SearchPage::most_variables, SearchPage::most_values));
            }
            SearchPage page(title, snapshot->model, picture, goal, steps);
            if (solvers.empty()) page.record(textbook::with_textbook_solver(options));
            for (const std::string& entry : solvers)
                page.record(textbook::with_textbook_solver(with_solver(entry, options)), entry);
            return [html = page.html("", cli::Json::array(), "")] { return nb::cast(html); };
        });
}

std::unique_ptr<Job> start_counting_queens(int n, bool unique, int threads, double time_limit) {
    return std::make_unique<Job>([=](Job&, const std::stop_token& stop) -> Job::Finish {
        const auto what = unique ? queens::Counted::fundamental : queens::Counted::all;
        return [total = queens::count_solutions(n, what, {threads, Deadline(time_limit, stop)})] {
            return total ? count_object(*total) : nb::none();
        };
    });
}

}  // namespace

void bind_searches(nb::module_& module) {
    using namespace nb::literals;
    bind_options(module);
    nb::enum_<Goal>(module, "Goal")
        .value("one", Goal::one)
        .value("all", Goal::all)
        .value("count", Goal::count);
    nb::class_<cli::Picture>(module, "Picture")
        .def(nb::new_(&read_picture), "model"_a, "queens"_a.none(), "grid"_a.none(), "box"_a);
    nb::class_<Job>(module, "Job", nb::is_weak_referenceable())
        .def("take", &Job::take)
        .def("stop", &Job::stop)
        .def("finish", &Job::finish);
    module.def("start_search", start_search);
    module.def("start_explaining", start_explaining);
    module.def("start_tracing", start_tracing);
    module.def("start_comparing", start_comparing);
    module.def("start_page", start_page, "model"_a, "goal"_a, "picture"_a, "solvers"_a, "title"_a,
               "steps"_a.none(), "keywords"_a);
    module.def("start_counting_queens", start_counting_queens);
}

}  // namespace bezzel::python
