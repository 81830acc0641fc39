#include <map>

#include <fmt/core.h>

#include <bezzel/cli/gantt/gantt.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/gantt_css.hpp>

namespace bezzel::cli {

namespace {

class GanttWriter {
public:
    explicit GanttWriter(const Gantt& chart) : chart_(chart), tick_(chart.smallest_tick) {
        for (const Gantt::Lane& lane : chart.lanes) {
            for (const Gantt::Bar& bar : lane.bars) length_ = std::max(length_, bar.end);
        }
        // Ticks are 1, 2 or 5 times a power of ten apart, and fewer if their texts are long.
        const auto most_ticks =
            std::clamp<Value>(80 / (std::ssize(chart.time_text(length_)) + 3), 2, 14);
        for (int round = 0; length_ / tick_ > most_ticks; ++round)
            tick_ = round % 3 == 1 ? tick_ / 2 * 5 : tick_ * 2;
    }

    std::string write() {
        add("<style>{}</style>\n<div class=gantt>\n", embedded::gantt_css);
        for (const int zoom : {1, 4, 16}) {
            add("<input type=radio name=zoom id=zoom{0}{1}><label for=zoom{0}>{2}</label>\n", zoom,
                zoom == 1 ? " checked" : "",
                zoom == 1 ? "Whole plan" : fmt::format("{} times", zoom));
        }
        add("<div class=scroll><div class=sheet style=\"--tick:{:.5f}%\">\n", percent(tick_));
        add_axis("");
        for (const Gantt::Lane& lane : chart_.lanes) add_lane(lane);
        if (!chart_.loads.empty()) add_axis("Load");
        for (const Gantt::Load& load : chart_.loads) add_load(load);
        add("</div></div>\n<p class=summary>{}</p></div>\n", escape_html(chart_.legend));
        return std::move(html_);
    }

private:
    template <class... Args>
    void add(fmt::format_string<Args...> form, Args&&... args) {
        fmt::format_to(std::back_inserter(html_), form, std::forward<Args>(args)...);
    }

    [[nodiscard]] double percent(Value time) const {
        return 100 * static_cast<double>(time) / static_cast<double>(length_);
    }

    void begin_row(std::string_view kind, std::string_view name, std::string_view note) {
        add("<div class=\"row {0}\"><div class=name><b "
            "title=\"{1}\">{1}</b><small>{2}</small></div><div class=track>",
            kind, escape_html(name), escape_html(note));
    }
    void end_row() { add("</div></div>\n"); }

    void add_axis(std::string_view name) {
        begin_row("axis", name, "");
        for (Value time = 0; time + tick_ / 2 < length_ || time == 0; time += tick_)
            add("<span style=\"left:{:.4f}%\">{}</span>", percent(time),
                escape_html(chart_.time_text(time)));
        end_row();
    }

    void add_lane(const Gantt::Lane& lane) {
        constexpr int first_hue = 208;
        constexpr Value golden_angle = 137;  // keeps neighbouring numbers far apart in hue
        begin_row("lane", lane.name, lane.note);
        for (const Gantt::Bar& bar : lane.bars) {
            add("<div class=\"{}{}\" style=\"left:{:.4f}%;width:{:.4f}%;--hue:{}\" "
                "title=\"{}\"><span>{}</span></div>",
                bar.start == bar.end ? "milestone" : "bar", bar.late ? " late" : "",
                percent(bar.start), percent(bar.end - bar.start),
                (first_hue + golden_angle * bar.colour) % 360, escape_html(bar.details),
                escape_html(bar.label));
        }
        for (const Gantt::Mark& mark : lane.marks) {
            if (mark.time < 0 || mark.time > length_) continue;
            add("<div class=mark style=\"left:{:.4f}%\" title=\"{}\"></div>", percent(mark.time),
                escape_html(mark.details));
        }
        end_row();
    }

    void add_load(const Gantt::Load& load) {
        const auto capacity = static_cast<double>(std::max<Value>(load.capacity, 1));
        std::map<Value, Value> changes;
        double work = 0;
        for (const auto [start, end, amount] : load.uses) {
            changes[start] += amount;
            changes[end] -= amount;
            work += percent(end - start) * static_cast<double>(amount) / capacity;
        }
        std::string path;
        Value height = 0;
        Value peak = 0;
        for (const auto& [time, change] : changes) {
            peak = std::max(peak, height += change);
            path += fmt::format("H{:.4f}V{:.2f}", percent(time),
                                100 - 100 * static_cast<double>(height) / capacity);
        }
        begin_row("load", load.name,
                  fmt::format("peak {} of {}, {:.0f}% used", load.amount_text(peak),
                              load.amount_text(load.capacity), work));
        add("<svg viewBox=\"0 0 100 100\" preserveAspectRatio=none role=img aria-label=\"Load over "
            "time\"><path d=\"M0 100{}Z\"/></svg>",
            path);
        end_row();
    }

    const Gantt& chart_;
    Value length_ = 1;
    Value tick_;
    std::string html_;
};

}  // namespace

std::string gantt_html(const Gantt& chart) { return GanttWriter(chart).write(); }

}  // namespace bezzel::cli
