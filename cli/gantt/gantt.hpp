// A Gantt chart for --html. It is drawn in plain HTML and CSS, and prints whole at any zoom, with
// the time axis on every sheet.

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
        std::string details;  ///< Shown when it is picked; by default, its label and times.
        int colour = 0;       ///< Bars with the same number look alike.
        bool late = false;
        bool critical = false;
    };
    /// A time that matters to a lane. One far outside the plan is written at the chart's edge.
    struct Mark {
        enum class Kind { plain, release, due, deadline };
        Value time;
        std::string details;
        Kind kind = Kind::plain;
    };
    struct Lane {
        std::string name, note;
        std::vector<Bar> bars;
        std::vector<Mark> marks;
    };
    /// A line from the end of one lane's last bar to the start of another's first.
    struct Link {
        int from, to;  ///< Positions in `lanes`.
        bool for_resource = false;
        bool critical = false;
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
    std::vector<Link> links;
    /// If the colours have names, the bars of one colour can be picked out.
    std::vector<std::string> colour_names;
};

/// Part of a page, with its style.
[[nodiscard]] std::string gantt_html(const Gantt& chart);

}  // namespace bezzel::cli
