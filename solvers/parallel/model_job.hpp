// Counting or listing the solutions of any model, as a job whose units are parts of its tree.

#pragma once

#include <mutex>

#include <bezzel/solvers/parallel/parts.hpp>
#include <bezzel/solvers/parallel/units.hpp>

namespace bezzel {

class OrderedSolutions;

/// Whether the solver is one of those that can search a model part by part.
[[nodiscard]] bool searches_in_parts(const Options& options);

class ModelJob final : public UnitJob {
public:
    /// The model must outlive the job. With `callback` the job lists, in the order that one thread
    /// would, and then it must run in one process and without a checkpoint.
    ModelJob(const Model& model, Options options, SolutionCallback callback = {});
    ~ModelJob() override;

    /// Cuts the tree; call it once, before the job runs. False if the deadline passed meanwhile.
    [[nodiscard]] bool cut(std::size_t wanted_parts = 8192);
    /// Makes `text`, such as the input file, part of the identity.
    void identify_by(std::string_view text);

    /// Searches the whole tree for so much work, and gives the result if that was enough.
    [[nodiscard]] std::optional<Result> try_for(std::uint64_t work) const;
    /// The same for about as long as cutting the tree would take.
    [[nodiscard]] std::optional<Result> try_briefly() const;

    [[nodiscard]] UnitIndex unit_count() const override { return parts_.size(); }
    [[nodiscard]] std::string identity() const override;
    [[nodiscard]] bool keeps_order() const override { return output_ != nullptr; }
    [[nodiscard]] std::unique_ptr<UnitWorker> make_worker() const override;

    /// What the job can claim, given what run_units returned.
    [[nodiscard]] Result result(std::optional<Count> total) const;

private:
    class Worker;

    const Model& model_;
    Options options_;
    Collector collector_;
    BitMatrix matrix_;
    std::vector<Part> parts_;
    std::unique_ptr<OrderedSolutions> output_;
    std::uint64_t source_ = 0;
    mutable std::mutex mutex_;
    mutable Stats stats_;  // of the workers that have ended
    mutable std::string identity_;
};

/// Lists or counts on several threads. Gives nothing, having called nobody, if one thread is the
/// better or the only way.
[[nodiscard]] std::optional<Result> solve_on_threads(const Model& model, Goal goal,
                                                     const Options& options,
                                                     const SolutionCallback& callback);

}  // namespace bezzel
