// A Gantt chart for --html, in plain HTML and CSS: it needs no script, and prints as it looks.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include <bezzel/csp/variable.hpp>

namespace bezzel::cli {

/// Times count from 0. Every text is shown as text.
struct Gantt {
    struct Bar {
        Value start, end;     ///< A bar of no length is drawn as a milestone.
        std::string label;    ///< Written on it, if there is room.
        std::string details;  ///< Shown on pointing at it.
        int colour = 0;       ///< Bars with the same number look alike.
        bool late = false;
    };
    /// A deadline or the like.
    struct Mark {
        Value time;
        std::string details;
    };
    struct Lane {
        std::string name, note;
        std::vector<Bar> bars;
        std::vector<Mark> marks;
    };
    struct Use {
        Value start, end, amount;
    };
    /// A resource, drawn as its load over time under a line at its capacity.
    struct Load {
        std::string name;
        Value capacity;
        std::vector<Use> uses;
        std::function<std::string(Value)> amount_text = [](Value amount) {
            return std::to_string(amount);
        };
    };

    std::vector<Lane> lanes;
    std::vector<Load> loads;
    std::string legend;
    std::function<std::string(Value)> time_text = [](Value time) { return std::to_string(time); };
    Value smallest_tick = 1;
};

/// Part of a page, with its style.
[[nodiscard]] std::string gantt_html(const Gantt& chart);

}  // namespace bezzel::cli
