#pragma once

#include <functional>
#include <optional>
#include <string>

#include <bezzel/cli/classroom/picture.hpp>
#include <bezzel/cli/runner/answer.hpp>
#include <bezzel/cli/runner/command.hpp>
#include <bezzel/csp/model.hpp>

namespace bezzel::cli {

/// A model, and how to show its solutions. A form that is left out shows the named variables, but
/// a missing `text` or `html` shows `rows` if those are given.
struct Problem {
    const Model& model;
    std::function<std::string(const Solution&)> text;  ///< Whole lines.
    std::function<Json(const Solution&)> json;
    std::function<Rows(const Solution&)> rows;         ///< For --output.
    std::function<std::string(const Solution&)> html;  ///< Part of a page, with any <style>.
    /// The problem's own checker, run on whatever is shown. It describes a fault if it finds one.
    std::function<std::optional<std::string>(const Solution&)> check;
    ObjectiveLabel objective;
    /// With no solution, look for the rules that clash even without --explain.
    bool explain = false;
    Picture picture;  ///< How a search is told and drawn.
    /// Has the last word on the answer, and may withdraw a claim.
    std::function<void(Answer&)> review;
};

/// The solution in all its forms. It refers to `problem`, and holds its own copy of `solution`.
[[nodiscard]] Shown show(const Problem& problem, Solution solution);

/// What a search found, ready for Context::finish.
[[nodiscard]] Answer answer_from(const Problem& problem, Result result);

/// Takes the place of `solve` in a search for one solution or the best.
using Solving = std::function<Result(const Options&)>;

/// Puts the context's question to the model, under these options and without the extensions.
/// Solutions are listed, and improvements shown, as they come.
[[nodiscard]] Answer search(Context& context, const Problem& problem, Options options,
                            const Solving& other_way = {});

}  // namespace bezzel::cli
