// Estimates the processor time that a count of N-Queens would take, by timing a random sample of
// its units.
//
//     queens_estimate N SECONDS [SEED]
//
// It prints the estimate in seconds, its standard error and the size of the sample, as JSON.

#include <cmath>
#include <ctime>
#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <bezzel/solvers/queens/count.hpp>

using namespace bezzel;

namespace {

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// A unit, drawn with a chance in proportion to its estimated work. The units are too many to
/// weigh them all, so it is drawn from a large uniform sample.
UnitIndex draw_unit(const UnitJob& job, std::mt19937_64& random) {
    std::vector<UnitIndex> units(4096);
    std::vector<double> weights;
    for (UnitIndex& unit : units) {
        unit = random() % job.unit_count();
        weights.push_back(job.work(unit));
    }
    return units[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random)];
}

/// What the whole job would take at this unit's pace. The unit before it runs first, so that the
/// worker has just the tables that it would have in a full run.
double extrapolate(const UnitJob& job, UnitWorker& worker, UnitIndex unit) {
    if (unit > 0) worker.run(unit - 1, Deadline());
    const double start = processor_seconds();
    worker.run(unit, Deadline());
    return (processor_seconds() - start) / job.work(unit) * job.total_work();
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() < 3) {
        fmt::print(stderr, "usage: queens_estimate N SECONDS [SEED]\n");
        return 2;
    }
    const auto job = queens::make_count_job(std::stoi(words[1]));
    const auto worker = job->make_worker();
    std::mt19937_64 random(words.size() > 3 ? std::stoull(words[3]) : 1);
    double samples = 0;
    double sum = 0;
    double squares = 0;
    for (; samples < 2 || processor_seconds() < std::stod(words[2]); ++samples) {
        const double seconds = extrapolate(*job, *worker, draw_unit(*job, random));
        sum += seconds;
        squares += seconds * seconds;
    }
    const double mean = sum / samples;
    const double error = std::sqrt((squares / samples - mean * mean) / (samples - 1));
    fmt::print("{{\"seconds\": {}, \"error\": {}, \"samples\": {}, \"units\": {}}}\n", mean, error,
               samples, job->unit_count());
}
