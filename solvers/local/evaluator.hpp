// The values of a Dataflow's cells, kept up to date as its inputs change. A change is passed on
// only to the cells that read it, and a sum takes in just the difference.

#pragma once

#include <vector>

#include <bezzel/solvers/local/dataflow.hpp>

namespace bezzel {

class Evaluator {
public:
    /// It refers to `flow`. Each input begins at its least value, and each demand weighs `1`.
    explicit Evaluator(const Dataflow& flow);

    /// `value` must lie in the input's range.
    void set(int input, Value value);

    [[nodiscard]] Value value(int cell) const { return states_[cell].value; }
    /// The value of the form of a sum, a test or a demand.
    [[nodiscard]] Value total(int cell) const { return states_[cell].total; }

    /// The demands that are broken.
    [[nodiscard]] const std::vector<int>& broken() const { return broken_; }
    /// The sum of the demands' values times their weights.
    [[nodiscard]] double penalty() const { return penalty_; }
    [[nodiscard]] double weight(int demand) const { return states_[demand].weight; }
    void set_weight(int demand, double weight);

    /// The demand that the last `set` made worse by most, or 0.
    [[nodiscard]] int most_hurt() const { return most_hurt_; }
    /// How many cells it has touched.
    [[nodiscard]] std::uint64_t effort() const { return effort_; }

private:
    struct State {
        Value value = 0, total = 0;
        double weight = 1;
        int place = -1;  // among the broken, or in the queue
        Dataflow::Kind kind;
        Relation relation;
    };
    /// A cell that reads another or, as a negative number, the complement of a histogram that does.
    struct Reader {
        Value coefficient;
        int cell;
    };

    void list_readers();
    [[nodiscard]] Value evaluate(int cell);
    [[nodiscard]] Value largest_argument_of(int cell);
    [[nodiscard]] Value call(const Dataflow::Cell& cell);
    void publish(int cell, Value value);
    void add_to(int cell, Value change);
    void settle_demand(int demand);
    void enqueue(int cell);

    const Dataflow& flow_;
    std::vector<State> states_;
    std::vector<Reader> readers_;
    std::vector<std::size_t> first_reader_;  // by cell, and one more
    std::vector<int> queue_, broken_;
    std::vector<Value> arguments_;
    double penalty_ = 0, worst_hurt_ = 0;
    int most_hurt_ = 0;
    std::uint64_t effort_ = 0;
};

}  // namespace bezzel
