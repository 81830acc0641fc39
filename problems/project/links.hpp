// Links between tasks as planning programs write them: "Walls", "2FS+2 days", "5SS-50%".

#pragma once

#include <functional>

#include <bezzel/problems/io/names.hpp>
#include <bezzel/problems/project/plan.hpp>
#include <bezzel/problems/project/times.hpp>

namespace bezzel::project {

class LinkReader {
public:
    /// `duration_of` gives a task's duration as it is written.
    LinkReader(Plan& plan, const io::Names& names, const io::Names& ids,
               std::function<io::Amount(int)> duration_of)
        : plan_(plan), names_(names), ids_(ids), duration_of_(std::move(duration_of)) {}

    /// A cell that lists the predecessors of `task`, or else its successors.
    void read(int task, const io::Cell& cell, bool lists_predecessors);
    /// Hands the lags to `times`, and returns the number of links.
    std::size_t finish(Times& times);

private:
    struct Written {
        Link link;
        io::Amount lag;
    };
    struct Lag {
        int task;
        std::size_t position;  // among its links
        io::Amount amount;
    };

    [[nodiscard]] std::optional<int> find_task(std::string_view name) const;
    [[nodiscard]] std::optional<Written> parse_kind(std::string_view text) const;
    [[nodiscard]] std::optional<Written> parse_link(std::string_view text) const;
    [[nodiscard]] std::vector<Written> links_in(const io::Cell& cell) const;

    Plan& plan_;
    const io::Names &names_, &ids_;
    std::function<io::Amount(int)> duration_of_;
    std::vector<Lag> lags_;
};

/// Throws an Error that spells out a cycle of links and summaries. Those of a plain plan are left
/// to `instance_of`.
void refuse_cycles(const Plan& plan);

/// What a link asks of the task that has it: "starts at least 2 after 'Walls' starts".
[[nodiscard]] std::string link_in_words(const Plan& plan, const Link& link);

}  // namespace bezzel::project
