#include <bezzel/solvers/presolve/postsolve.hpp>

namespace bezzel::presolve {

void Postsolve::finish(std::vector<Link> links, Vars images) {
    links_ = std::move(links);
    images_ = std::move(images);
}

Vars Postsolve::image(Vars vars) const {
    for (Var& x : vars) x = image(x);
    return vars;
}

std::optional<std::string> Postsolve::restore(const Solution& found, const Model& written,
                                              Solution& restored) const {
    const std::span<Value> values = restored.values();
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = images_[i].from_raw(found.values()[images_[i].index()]);
    std::size_t links_left = links_.size();
    const auto undo_links_after = [&](std::size_t count) {
        for (; links_left > count; --links_left) {
            const auto [variable, meaning] = links_[links_left - 1];
            if (variable < std::ssize(values))  // else presolve added it
                values[variable] = meaning.from_raw(values[meaning.index()]);
        }
    };
    for (auto step = repairs_.rbegin(); step != repairs_.rend(); ++step) {
        undo_links_after(step->first);
        step->second(values);
    }
    undo_links_after(0);
    return written.violation(values);
}

}  // namespace bezzel::presolve
