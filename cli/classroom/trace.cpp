#include <algorithm>

#include <bezzel/cli/classroom/trace.hpp>

namespace bezzel::cli {
namespace {

std::string indented_line(int depth, const std::string& text) {
    constexpr int deepest_shown = 20;
    return std::string(std::size_t{2} * std::min(depth, deepest_shown), ' ') + text + '\n';
}

}  // namespace

void Trace::add_line(int depth, const std::string& text) { held_ += indented_line(depth, text); }

void Trace::flush() {
    write_(held_);
    held_.clear();
}

void Trace::hear(const Step& step) {
    const bool is_assignment = step.kind == Step::Kind::assign;
    if (is_assignment && !way_back_.empty())
        held_.insert(0, indented_line(step.depth, way_back_ + formatter_.name(step.var)));
    if (step.kind == Step::Kind::dead_end) {
        way_back_ = formatter_.is_jump(step) ? "jump back to " : "back to ";
        if (!step.back_to) way_back_.clear();
    } else if (step.kind != Step::Kind::reject) {
        way_back_ = step.back_to || step.kind == Step::Kind::tally ? "back to " : "";
    }

    const std::string sentence = formatter_.sentence(step);
    const bool has_own_line = step.kind != Step::Kind::prune || step.removed.empty();
    if (has_own_line) add_line(step.depth, sentence);
    const int below = step.depth + (has_own_line && step.kind != Step::Kind::start ? 1 : 0);
    for (const Loss& loss : formatter_.losses(step)) add_line(below, formatter_.sentence(loss));
    for (const std::string& line : formatter_.details(step)) add_line(below, line);
    if (step.emptied) {
        add_line(below, formatter_.nothing_left(*step.emptied));
        way_back_ = "back to ";
    }
    if (step.kind != Step::Kind::reject) flush();
}

}  // namespace bezzel::cli
