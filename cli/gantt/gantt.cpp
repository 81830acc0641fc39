#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include <bezzel/cli/gantt/gantt.hpp>
#include <bezzel/cli/runner/html.hpp>
#include <bezzel/embedded/gantt_css.hpp>
#include <bezzel/embedded/gantt_js.hpp>

namespace bezzel::cli {

namespace {

/// The axis has a set of ticks for each of these widths, in rem. gantt.css shows the one that fits.
constexpr std::array axis_widths{14.0, 28.0, 64.0, 300.0, 1260.0};

/// A link crosses every lane between its ends, so a longer chart draws only the critical ones.
constexpr std::size_t most_lanes_with_all_links = 300;

/// By class in gantt.css. The key lists those that a chart uses.
constexpr auto meanings = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"critical", "on the critical chain"},
     {"late", "late"},
     {"milestone", "milestone"},
     {"follows", "must follow"},
     {"waits", "waits for a resource"},
     {"release", "release"},
     {"due", "due"},
     {"deadline", "deadline"},
     {"capacity", "capacity"}});

class GanttWriter {
public:
    explicit GanttWriter(const Gantt& chart) : chart_(chart), link_parts_(chart.lanes.size()) {
        Value last_mark = 0;
        for (const Gantt::Lane& lane : chart.lanes) {
            for (const Gantt::Bar& bar : lane.bars) end_ = std::max(end_, bar.end);
            for (const Gantt::Mark& mark : lane.marks) last_mark = std::max(last_mark, mark.time);
        }
        length_ = std::clamp(last_mark, end_, end_ + (end_ + 1) / 2);
        for (const Gantt::Link& link : chart.links) {
            if (link.critical || draws_all_links()) split_by_lane(link);
        }
    }

    std::string write() {
        add("<style>{}</style>\n<div class=gantt>\n", embedded::gantt_css);
        add_controls();
        add("<div class=scroll><div class=sheet><table style=\"");
        for (std::size_t i = 0; i < axis_widths.size(); ++i)
            add("--tick{}:{:.6f}%;", i, percent(tick_for(axis_widths[i])));
        add("\">\n");
        add_axis();
        for (std::size_t i = 0; i < chart_.lanes.size(); ++i) add_lane(i);
        for (const Gantt::Load& load : chart_.loads) add_load(load);
        add("</table></div></div>\n");
        add_key();
        add("<script>{}</script></div>\n", embedded::gantt_js);
        return std::move(html_);
    }

private:
    template <class... Args>
    void add(fmt::format_string<Args...> form, Args&&... args) {
        fmt::format_to(std::back_inserter(html_), form, std::forward<Args>(args)...);
    }

    /// Notes a class for the key, and returns it.
    std::string_view use(std::string_view name) { return *used_.insert(name).first; }

    [[nodiscard]] double percent(Value time) const {
        return 100 * static_cast<double>(time) / static_cast<double>(length_);
    }

    /// How much of an axis of this width the longest label takes, in percent.
    [[nodiscard]] double label_percent(double width) const {
        return 100 * (0.5 * static_cast<double>(chart_.time_text(length_).size()) + 0.4) / width;
    }

    /// Ticks are 1, 2 or 5 times a power of ten apart, with a gap between their labels.
    [[nodiscard]] Value tick_for(double width) const {
        Value tick = chart_.smallest_tick;
        for (int round = 0; percent(tick) < label_percent(width) + 100 / width; ++round)
            tick = round % 3 == 1 ? tick / 2 * 5 : tick * 2;
        return tick;
    }

    [[nodiscard]] bool draws_all_links() const {
        return chart_.lanes.size() <= most_lanes_with_all_links;
    }

    /// Each lane draws its own part of a link, so that lanes may differ in height and a sheet may
    /// end after any of them. A lane is 2 high.
    void split_by_lane(const Gantt::Link& link) {
        const std::vector<Gantt::Bar>& earlier = chart_.lanes.at(link.from).bars;
        const std::vector<Gantt::Bar>& later = chart_.lanes.at(link.to).bars;
        if (earlier.empty() || later.empty()) return;
        const std::string classes = fmt::format(
            "{}{}", use(link.for_resource ? "waits" : "follows"), link.critical ? " critical" : "");
        const double x = percent(earlier.back().end);
        const auto [top, bottom] = std::minmax(link.from, link.to);
        for (int lane = top; lane <= bottom; ++lane) {
            link_parts_[lane][classes].insert(
                fmt::format("M{:.4f} {}V{}", x, lane == top ? 1 : 0, lane == bottom ? 1 : 2));
        }
        link_parts_[link.to][classes].insert(
            fmt::format("M{:.4f} 1H{:.4f}", x, percent(later.front().start)));
        link_parts_[link.to]["joints"].insert(fmt::format("M{:.4f} 1h0", x));
    }

    void add_controls() {
        add("<form><label><input type=radio name=zoom value=1 checked>Whole plan</label>");
        for (const int zoom : {4, 16})
            add("<label><input type=radio name=zoom value={0}>{0} times</label>", zoom);
        if (!chart_.colour_names.empty()) {
            add("<select aria-label=\"Pick out\"><option>Show all</option>");
            for (const std::string& name : chart_.colour_names)
                add("<option>{}</option>", escape_html(name));
            add("</select>");
        }
        add("</form>\n<output>Click or tap a bar for its details.</output>\n");
    }

    void add_axis() {
        add("<thead><tr><th></th><td>");
        for (const double width : axis_widths) {
            const Value tick = tick_for(width);
            const double last = std::max(100 - label_percent(width), 0.0);
            add("<div class=ticks>");
            for (Value time = 0; percent(time) <= last; time += tick)
                add("<span style=\"left:{:.4f}%\">{}</span>", percent(time),
                    escape_html(chart_.time_text(time)));
            add("</div>");
        }
        add("</td></tr></thead>\n");
    }

    void begin_row(std::string_view kind, std::string_view name, std::string_view note) {
        add("<tr class={}><th><div><b>{}</b><small>{}</small></div></th><td>", kind,
            escape_html(name), escape_html(note));
    }

    void add_lane(std::size_t index) {
        const Gantt::Lane& lane = chart_.lanes[index];
        begin_row("lane", lane.name, lane.note);
        if (!link_parts_[index].empty()) {
            add("<svg viewBox=\"0 0 100 2\" preserveAspectRatio=none aria-hidden=true>");
            for (const auto& [classes, parts] : link_parts_[index])
                add(R"(<path class="{}" d="{}"/>)", classes, fmt::join(parts, ""));
            add("</svg>");
        }
        for (const Gantt::Bar& bar : lane.bars) add_bar(bar);
        add_marks(lane.marks);
        add("</td></tr>\n");
    }

    void add_bar(const Gantt::Bar& bar) {
        constexpr int first_hue = 208;
        constexpr Value golden_angle = 137;  // keeps neighbouring numbers far apart in hue
        const std::string details = bar.details.empty() ? fmt::format("{}: {} to {}", bar.label,
                                                                      chart_.time_text(bar.start),
                                                                      chart_.time_text(bar.end))
                                                        : bar.details;
        add("<div class=\"{} {} {}\" style=\"left:{:.4f}%;width:{:.4f}%;--hue:{}\" data-colour={} "
            "tabindex=0 title=\"{}\"><span>{}</span></div>",
            use(bar.start == bar.end ? "milestone" : "bar"), use(bar.late ? "late" : ""),
            use(bar.critical ? "critical" : ""), percent(bar.start), percent(bar.end - bar.start),
            (first_hue + golden_angle * bar.colour) % 360, bar.colour, escape_html(details),
            escape_html(bar.label));
    }

    void add_marks(const std::vector<Gantt::Mark>& marks) {
        constexpr std::array kinds{"plain", "release", "due", "deadline"};
        std::string before;
        std::string beyond;
        for (const auto& [time, details, kind] : marks) {
            if (time < 0) {
                before += "← " + escape_html(details) + " ";
            } else if (time > length_) {
                beyond += " " + escape_html(details) + " →";
            } else {
                add(R"(<div class="mark {}" style="left:{:.4f}%" title="{}"></div>)",
                    use(kinds.at(static_cast<std::size_t>(kind))), percent(time),
                    escape_html(details));
            }
        }
        if (!before.empty()) add("<small class=before>{}</small>", before);
        if (!beyond.empty()) add("<small class=beyond>{}</small>", beyond);
    }

    void add_load(const Gantt::Load& load) {
        const auto capacity = static_cast<double>(std::max<Value>(load.capacity, 1));
        std::map<Value, Value> changes;
        double work = 0;
        for (const auto [start, end, amount] : load.uses) {
            changes[start] += amount;
            changes[end] -= amount;
            work += static_cast<double>(end - start) * static_cast<double>(amount);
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
                              load.amount_text(load.capacity),
                              100 * work / capacity / static_cast<double>(end_)));
        add("<svg class={} viewBox=\"0 0 100 100\" preserveAspectRatio=none role=img "
            "aria-label=\"Load over time\"><path d=\"M0 100{}Z\"/></svg></td></tr>\n",
            use("capacity"), path);
    }

    void add_key() {
        add("<p class=key>");
        for (const auto& [name, meaning] : meanings) {
            if (used_.contains(name)) add("<span><i class={}></i>{}</span>", name, meaning);
        }
        add("</p>\n<p class=summary>{}", escape_html(chart_.legend));
        if (!chart_.links.empty() && !draws_all_links())
            add(" Past {} rows, only the critical chain's links are drawn.",
                most_lanes_with_all_links);
        add("</p>\n");
    }

    const Gantt& chart_;
    Value end_ = 1;  // of the last bar
    Value length_;   // of the axis
    /// By lane and by class: the pieces of a path.
    std::vector<std::map<std::string, std::set<std::string>>> link_parts_;
    std::set<std::string_view> used_;
    std::string html_;
};

}  // namespace

std::string gantt_html(const Gantt& chart) { return GanttWriter(chart).write(); }

}  // namespace bezzel::cli
