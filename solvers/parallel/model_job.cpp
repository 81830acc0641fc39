#include <algorithm>

#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/fingerprint.hpp>
#include <bezzel/solvers/parallel/model_job.hpp>
#include <bezzel/solvers/parallel/ordered_solutions.hpp>

namespace bezzel {
namespace {

/// The search that one thread would run, with a collector of its own.
class PartSearch {
public:
    PartSearch(const Collector& whole, const BitMatrix& matrix, Goal goal,
               SolutionCallback callback)
        : options_(with_time_left(whole)),
          collector_(whole.model(), options_, goal, std::move(callback)) {
        if (matrix) {
            search_ = &compiled_.emplace(collector_, matrix);
        } else {
            search_ = &on_store_.emplace(collector_);
        }
    }

    void restart_under(const Part& part) {
        if (compiled_) compiled_->restart_under(part);
        if (on_store_) on_store_->restart_under(part);
    }
    Outcome run(std::uint64_t work) { return search_->run(work); }
    void stop() { collector_.stop(); }

    /// Its count and counters are over all the parts so far.
    [[nodiscard]] Result result() const { return collector_.finish(true, search_->stats()); }

private:
    static Options with_time_left(const Collector& whole) {
        Options options = whole.options();
        options.time_limit = whole.deadline().remaining();
        return options;
    }

    Options options_;
    Collector collector_;
    std::optional<BitMatrixSearch> compiled_;
    std::optional<DepthFirst> on_store_;
    Search* search_ = nullptr;
};

BitMatrix matrix_for(const Collector& collector) {
    const Options& options = collector.options();
    if (!searches_in_parts(options)) {
        throw Error(
            "only the solvers auto, csp, store and bit-matrix can work in units, and only without "
            "a limit or hooks");
    }
    if (options.solver == Solver::bit_matrix) return compile_bit_matrix(collector);
    return options.solver == Solver::store ? nullptr : bit_matrix_if_it_pays(collector);
}

/// Under these orders a decision depends on the search before it, so the list would depend on
/// which thread had which part.
bool order_has_memory(const Model& model, const Options& options) {
    const auto remembers = [](VarOrder order, ValueOrder values) {
        return order == VarOrder::dom_wdeg || order == VarOrder::random ||
               values == ValueOrder::random;
    };
    return remembers(options.order, options.values) ||
           std::ranges::any_of(model.phases(),
                               [&](const Phase& p) { return remembers(p.order, p.values); });
}

}  // namespace

bool searches_in_parts(const Options& options) {
    const Solver solver = options.solver;
    return !options.has_hooks() && !options.limit &&
           (solver == Solver::automatic || solver == Solver::csp || solver == Solver::store ||
            solver == Solver::bit_matrix);
}

class ModelJob::Worker final : public UnitWorker {
public:
    explicit Worker(const ModelJob& job)
        : job_(job),
          search_(job.collector_, job.matrix_, job.collector_.goal(),
                  [this](const Solution& solution) {
                      if (!job_.output_->add(unit_, solution, *deadline_)) search_.stop();
                  }) {}

    ~Worker() override {
        const Stats stats = search_.result().stats;
        const std::scoped_lock lock(job_.mutex_);
        job_.stats_ += stats;
    }

    std::optional<Count> run(UnitIndex unit, const Deadline& deadline) override {
        constexpr std::uint64_t work_between_clock_readings = 50'000;
        unit_ = unit;
        deadline_ = &deadline;
        search_.restart_under(job_.parts_[unit]);
        Outcome outcome = Outcome::paused;
        while (outcome == Outcome::paused && !deadline.passed())
            outcome = search_.run(work_between_clock_readings);
        if (outcome != Outcome::exhausted) return std::nullopt;
        if (job_.output_ && !job_.output_->close(unit, deadline)) return std::nullopt;
        const Count before = std::exchange(found_, search_.result().count);
        return found_ - before;
    }

private:
    const ModelJob& job_;
    PartSearch search_;
    UnitIndex unit_ = 0;
    const Deadline* deadline_ = nullptr;
    Count found_ = 0;
};

ModelJob::ModelJob(const Model& model, Options options, SolutionCallback callback)
    : model_(model),
      options_(std::move(options)),
      collector_(model, options_, callback ? Goal::all : Goal::count),
      matrix_(matrix_for(collector_)) {
    if (callback)
        output_ = std::make_unique<OrderedSolutions>(model, std::move(callback), options_.stop);
}

ModelJob::~ModelJob() = default;

bool ModelJob::cut(std::size_t wanted_parts) {
    parts_ = cut_into_parts(collector_, matrix_, wanted_parts);
    return !collector_.deadline().passed();
}

void ModelJob::identify_by(std::string_view text) {
    Fingerprint print;
    print.add(source_);
    print.add(text);
    source_ = print.value();
}

std::optional<Result> ModelJob::try_briefly() const { return try_for(matrix_ ? 20'000 : 300'000); }

std::optional<Result> ModelJob::try_for(std::uint64_t work) const {
    PartSearch search(collector_, matrix_, Goal::count, {});
    if (search.run(work) != Outcome::exhausted) return std::nullopt;
    Result result = search.result();
    result.stats.seconds = collector_.deadline().elapsed();
    return result;
}

std::string ModelJob::identity() const {
    const std::scoped_lock lock(mutex_);
    if (!identity_.empty()) return identity_;
    Fingerprint print = fingerprint_of(model_);
    print.add(source_);
    Fingerprint cuts;
    for (const Part& part : parts_) {
        cuts.add(part.size());
        for (const Atom atom : part) cuts.add(atom.side, static_cast<int>(atom.op), atom.value);
    }
    return identity_ = fmt::format("model {:016x} in parts {:016x}", print.value(), cuts.value());
}

std::unique_ptr<UnitWorker> ModelJob::make_worker() const {
    return std::make_unique<Worker>(*this);
}

Result ModelJob::result(std::optional<Count> total) const {
    const std::scoped_lock lock(mutex_);
    Result result{.status = total ? Status::complete : Status::unknown,
                  .count = output_ ? output_->delivered() : total.value_or(0),
                  .stats = stats_};
    result.stats.solver = matrix_ ? "bit-matrix" : "store";
    result.stats.seconds = collector_.deadline().elapsed();
    return result;
}

std::optional<Result> solve_on_threads(const Model& model, Goal goal, const Options& options,
                                       const SolutionCallback& callback) {
    const bool lists = goal == Goal::all && callback;
    if (goal == Goal::one || !searches_in_parts(options) || thread_count(options.threads) == 1 ||
        (goal == Goal::all && (!lists || order_has_memory(model, options)))) {
        return std::nullopt;
    }
    const Deadline deadline(options.time_limit, options.stop);
    ModelJob job(model, options, lists ? callback : nullptr);
    if (std::optional<Result> brief = job.try_briefly()) return lists ? std::nullopt : brief;
    constexpr std::size_t parts_for_threads = 1024;
    if (!job.cut(parts_for_threads)) return job.result(std::nullopt);
    return job.result(run_units(job, {options.threads, deadline}));
}

}  // namespace bezzel
