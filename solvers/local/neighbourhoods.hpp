// Ways to choose which of a solution's decisions to think about again.

#pragma once

#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel {

class Neighbourhoods {
public:
    enum class Kind {
        scattered,    ///< At random.
        connected,    ///< Spreading from one variable along the constraints.
        consecutive,  ///< In the order of their making, which tends to follow rows or days.
        same_value,   ///< All that take one of a few values: the items of some bins, say.
        grouped,      ///< Some of the model's own groups.
        time_window,  ///< The tasks that start within a stretch of time.
    };

    /// `decisions` and `starts` are variables by number; the starts of tasks are among the
    /// decisions. It refers to `model`.
    Neighbourhoods(const Model& model, std::vector<int> decisions, std::vector<int> starts);

    /// Those that make sense for this model.
    [[nodiscard]] std::vector<Kind> kinds() const;

    /// Marks about `share` of the decisions as free, by variable number.
    const std::vector<bool>& choose(Kind kind, double share, Tuple best, Random& random);

private:
    void set_free(int variable);
    void free_stretch(const std::vector<int>& variables, std::size_t length, Random& random);
    void free_connected(Random& random);
    void free_same_value(Tuple best, Random& random);
    void free_groups(Random& random);

    const Model& model_;
    std::vector<int> decisions_, starts_;
    std::vector<bool> is_decision_;
    std::vector<std::vector<int>> constraints_of_;  // by variable

    std::vector<bool> free_;
    std::ptrdiff_t wanted_ = 0;  // how many more decisions to free
};

}  // namespace bezzel
