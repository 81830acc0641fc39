#include "fuzz/readers.hpp"

#include <array>
#include <map>
#include <sstream>
#include <stdexcept>

#include <boost/algorithm/string/finder.hpp>
#include <boost/algorithm/string/iter_find.hpp>
#include <boost/crc.hpp>
#include <fmt/core.h>
#include <zip.h>

#include <bezzel/cli/jobs/shard_result.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/minizinc/flatzinc.hpp>
#include <bezzel/problems/assign/model.hpp>
#include <bezzel/problems/assign/reader.hpp>
#include <bezzel/problems/color/model.hpp>
#include <bezzel/problems/color/reader.hpp>
#include <bezzel/problems/jobshop/model.hpp>
#include <bezzel/problems/pack/model.hpp>
#include <bezzel/problems/pack/reader.hpp>
#include <bezzel/problems/pack/stock.hpp>
#include <bezzel/problems/project/full_model.hpp>
#include <bezzel/problems/project/model.hpp>
#include <bezzel/problems/project/psplib.hpp>
#include <bezzel/problems/project/sheet.hpp>
#include <bezzel/problems/queens/board_reader.hpp>
#include <bezzel/problems/queens/check.hpp>
#include <bezzel/problems/queens/model.hpp>
#include <bezzel/problems/queens/param.hpp>
#include <bezzel/problems/roster/model.hpp>
#include <bezzel/problems/roster/reader.hpp>
#include <bezzel/problems/sudoku/model.hpp>
#include <bezzel/problems/sudoku/reader.hpp>
#include <bezzel/solvers/parallel/checkpoint.hpp>
#include <bezzel/solvers/solve.hpp>

#include "support/schedules.hpp"
#include "support/scratch.hpp"

namespace bezzel::fuzz {
namespace {

using Files = std::vector<std::string>;
using Fault = std::optional<std::string>;

/// A few bytes can ask for a large job, which would only slow the fuzzer down.
constexpr int largest_job = 200;

void search(const Model& model, const std::function<Fault(const Solution&)>& check) {
    if (model.variable_count() > largest_job) return;
    Options options;
    options.time_limit = 0.002;
    options.threads = 1;
    const Result result = solve(model, options);
    if (const Fault fault = result.solution ? check(*result.solution) : std::nullopt)
        throw std::logic_error(*fault);
}

// ---- One for each kind of problem ----

void run(const assign::Request& request) {
    const auto made = assign::make_model(request);
    search(made.model,
           [&](const Solution& s) { return find_fault(request, s[made.place_of], s[made.total]); });
}

void run(const color::Clashes& clashes) {
    if (clashes.size() > largest_job) return;
    const auto made = color::make_model(clashes);
    search(made.model,
           [&](const Solution& s) { return find_fault(clashes, s[made.colors], s[made.count]); });
}

void run(const pack::Cargo& cargo) {
    if (cargo.size() > largest_job) return;
    if (!cargo.stock.empty()) {
        const auto cut = pack::make_stock_model(cargo, largest_job);
        return search(cut.model, [&](const Solution& s) {
            return find_fault(cargo, cut.bars(s), s[cut.model.objective()->cost]);
        });
    }
    const auto made = pack::make_model(cargo);
    search(made.model,
           [&](const Solution& s) { return find_fault(cargo, made.bins(s), s[made.count]); });
}

void run(const jobshop::Shop& shop) {
    if (shop.machine_end > largest_job) return;
    const auto made = model_with_heuristic(shop);
    search(made.model, [&](const Solution& s) {
        return find_fault(shop, schedule_of(shop, made.variables, s.values()));
    });
}

void run(project::Plan plan) {
    for (const project::Aim aim : {project::Aim::makespan, project::Aim::lateness}) {
        plan.aim = aim;
        if (!plan.is_plain()) {
            const auto full = project::make_full_model(plan);
            search(full.model,
                   [&](const Solution& s) { return find_fault(plan, full.schedule(plan, s)); });
            continue;
        }
        const auto made = model_with_heuristic(plan);
        search(made.model, [&](const Solution& s) {
            return find_fault(plan,
                              {.starts = s[made.starts], .cost = s[made.model.objective()->cost]});
        });
    }
}

void run(const roster::Ward& ward) {
    if (ward.days * ward.size() > largest_job) return;
    const auto made = roster::make_model(ward);
    search(made.model,
           [&](const Solution& s) { return find_fault(ward, made.grid(s), s[made.cost]); });
}

void run(const queens::Puzzle& puzzle) {
    if (puzzle.n > largest_job / 10) return;
    static_cast<void>(find_clash(puzzle));
    const auto made = queens::make_model(puzzle);
    search(made.model, [&](const Solution& s) { return find_fault(puzzle, made.columns(s)); });
}

void run(const sudoku::Grid& puzzle) {
    const auto made = sudoku::make_model(puzzle);
    search(made.model, [&](const Solution& s) { return sudoku::find_fault(puzzle, made.grid(s)); });
}

// ---- The readers that take more than a line to call ----

io::TextReader lines(const Files& files, std::string_view comment_marks = {}) {
    return {"f", files[0], comment_marks};
}

/// The files in turn, under these names. An empty one is left out, unless it is the first.
io::Tables tables(const Files& files, const std::vector<std::string>& names) {
    io::Tables all;
    for (std::size_t i = 0; i < std::min(files.size(), names.size()); ++i) {
        if (i == 0 || !files[i].empty()) all.emplace(names[i], io::parse_csv("f", files[i]));
    }
    return all;
}

void read_project(const Files& files, io::Reading& reading) {
    project::SheetOptions options;
    if (files.size() > 2)
        options.calendar = {.first_day = io::DateReader().read(io::trim(files[2]), {"f"}),
                            .workdays = project::monday_to_friday};
    if (files.size() > 3) options.calendar.hours = project::read_hours("8-12,13-17", {"f"});
    if (files.size() > 5 && !files[5].empty()) options.from = "1";
    run(project::read_tasks(
        tables(files, {"", "capacities", "start", "time-off", "setups", "published"}), options,
        reading));
}

void read_assignment(const Files& files, io::Reading& reading) {
    assign::SheetOptions options;
    if (files.size() > 4) options.unplaced_cost = io::Amount{{9}};
    run(assign::read_request(tables(files, {"", "places", "pairs", "sizes"}), options, reading));
}

void read_roster(const Files& files, io::Reading& reading) {
    io::Tables all = tables(files, {roster::table_names.begin(), roster::table_names.end()});
    const auto from = all.contains("published") ? std::optional("2027-03-02") : std::nullopt;
    run(roster::read_tables(std::move(all), "f", reading, from).ward);
}

void read_boards(const Files& files, io::Reading& /*reading*/) {
    std::istringstream text(files[0]);
    queens::read_boards(text, "f", [](const queens::WrittenBoard& board) {
        return board.fault ||
               !queens::find_fault({static_cast<int>(board.columns.size())}, board.columns);
    });
}

/// The checksum is added here, or hardly any text would get past it.
void read_checkpoint(const Files& files, io::Reading& /*reading*/) {
    struct Job : UnitJob {
        [[nodiscard]] UnitIndex unit_count() const override { return 10; }
        [[nodiscard]] std::string identity() const override { return "fuzz"; }
        [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override { return nullptr; }
    };
    boost::crc_32_type crc;
    crc.process_bytes(files[0].data(), files[0].size());
    const test::Scratch folder;
    const Checkpoint checkpoint(
        folder.write("f", fmt::format("{}crc32 {:08x}\n", files[0], crc.checksum())), Job());
    if (checkpoint.saved().finished() > 10)
        throw std::logic_error("more units are done than there are");
}

/// The files are the parts of the archive, since a mutated archive would seldom open.
void read_workbook(const Files& files, io::Reading& reading) {
    constexpr std::array parts{"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sheet.xml",
                               "xl/strings.xml", "xl/styles.xml"};
    const test::Scratch folder;
    const std::string path = folder.path("f.xlsx");
    zip_t* const archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
    for (std::size_t i = 0; i < std::min(files.size(), parts.size()); ++i)
        zip_file_add(archive, parts[i],
                     zip_source_buffer(archive, files[i].data(), files[i].size(), 0), 0);
    zip_close(archive);
    run(pack::read_items(io::open_tables(path, {}, reading).at(""), {}, reading));
}

void read_flatzinc(std::string_view text) {
    const flatzinc::Instance instance = translate(flatzinc::parse("f", std::string(text)));
    static_cast<void>(instance.text(Solution(instance.model)));
}

using Reader = void (*)(const Files&, io::Reading&);

const std::map<std::string_view, Reader> readers{
    {"assign", read_assignment},
    {"boards", read_boards},
    {"checkpoint", read_checkpoint},
    {"color",
     [](auto& f, auto& reading) { run(color::read_sheet(io::parse_csv("f", f[0]), reading)); }},
    {"dimacs", [](auto& f, auto& reading) { run(color::read_graph(lines(f, "c"), reading)); }},
    {"fjs", [](auto& f, auto&) { run(jobshop::read_flexible(lines(f, "#+"))); }},
    {"gap", [](auto& f, auto&) { run(assign::read_gap(lines(f), 1)); }},
    {"jobshop", [](auto& f, auto&) { run(jobshop::read_classic(lines(f, "#+"))); }},
    {"merge",
     [](auto& f, auto&) {
         static_cast<void>(cli::merge_shards(cli::read_shard_results("f", f[0])));
     }},
    {"nottingham", [](auto& f, auto&) { run(roster::read_nottingham(lines(f, "#"))); }},
    {"or-library",
     [](auto& f, auto& reading) { run(pack::read_benchmark(lines(f), 1, {}, reading)); }},
    {"pack",
     [](auto& f, auto& reading) {
         pack::Cutting cutting;
         if (f.size() > 1) cutting = {io::Amount{{4}}, io::parse_csv("f", f[1])};
         run(pack::read_items(io::parse_csv("f", f[0]), {}, reading, std::move(cutting)));
     }},
    {"param", [](auto& f, auto&) { run(queens::parse_param(f[0], "f")); }},
    {"project", read_project},
    {"psplib", [](auto& f, auto&) { run(project::read_psplib(lines(f))); }},
    {"roster", read_roster},
    {"shared",
     [](auto& f, auto&) {
         io::Reading reading({.columns = {{"student", "who"}}});
         run(color::read_sheet(io::parse_csv("f", f[0]), reading));
     }},
    {"sudoku", [](auto& f, auto&) { run(sudoku::read_puzzles("f", f[0]).puzzles[0]); }},
    {"workbook", read_workbook},
};

}  // namespace

bool try_input(std::string_view text) try {
    const std::string_view name = text.substr(0, text.find('\n'));
    if (!readers.contains(name)) {
        read_flatzinc(text);
        return true;
    }
    const std::string rest(text.substr(std::min(name.size() + 1, text.size())));
    Files files;
    boost::iter_split(files, rest, boost::first_finder("====\n"));
    io::Reading reading;
    readers.at(name)(files, reading);
    return true;
} catch (const Error&) {
    return false;
}

}  // namespace bezzel::fuzz

// libFuzzer's way in.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    bezzel::fuzz::try_input({data, size});
    return 0;
}
