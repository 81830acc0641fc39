// How much of a resource is taken at each time: a step function, built from blocks that are added
// one by one and taken away in the opposite order.

#pragma once

#include <span>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel {

class LoadProfile {
public:
    /// The load is `height` from `time` up to the time of the next step.
    struct Step {
        Value time, height;
    };
    /// `height` more is taken from `from` up to `to`. It brings the task's share there to `share`.
    struct Block {
        Value from, to, height, share;
        int task;
        bool split_from = false, split_to = false;  // whether it made new steps
    };

    /// The first and last steps have no load, and begin beyond every time.
    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }

    /// The step in which `time` lies. A binary search, written so that it needs no branches.
    [[nodiscard]] std::size_t step_at(Value time) const {
        std::size_t first = 0;
        for (std::size_t count = steps_.size(); count > 1;) {
            const std::size_t half = count / 2;
            first += steps_[first + half].time <= time ? half : 0;
            count -= half;
        }
        return first;
    }

    /// Returns the highest of the steps that the block has raised.
    std::size_t add(Block block) {
        std::size_t step = step_at(block.from);
        block.split_from = steps_[step].time != block.from;
        if (block.split_from) split(step++, block.from);
        std::size_t highest = step;
        for (; steps_[step].time < block.to; ++step) {
            if (steps_[step + 1].time > block.to) {
                split(step, block.to);
                block.split_to = true;
            }
            steps_[step].height += block.height;
            if (steps_[step].height > steps_[highest].height) highest = step;
        }
        blocks_.push_back(block);
        return highest;
    }

    void clear() {
        steps_.erase(steps_.begin() + 1, steps_.end() - 1);
        blocks_.clear();
    }

    /// Takes away all but the first `count` blocks.
    void keep(std::size_t count) {
        for (; blocks_.size() > count; blocks_.pop_back()) {
            const Block& block = blocks_.back();
            const auto first = static_cast<std::ptrdiff_t>(step_at(block.from));
            auto step = steps_.begin() + first;
            for (; step->time < block.to; ++step) step->height -= block.height;
            if (block.split_to) steps_.erase(step);
            if (block.split_from) steps_.erase(steps_.begin() + first);
        }
    }

private:
    void split(std::size_t step, Value time) {
        steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(step) + 1,
                      {time, steps_[step].height});
    }

    std::vector<Step> steps_{{-4 * max_value, 0}, {4 * max_value, 0}};
    std::vector<Block> blocks_;
};

}  // namespace bezzel
