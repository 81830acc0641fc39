#include <bezzel/solvers/pricing/diagram.hpp>

namespace bezzel::pricing {

int Layers::add(std::vector<Arc> arcs, int symbols) {
    const int states = static_cast<int>(arcs.size()) / symbols;
    Interval range{max_value, -max_value};
    for (const auto [next, label] : arcs) {
        if (next != no_state) range = {std::min(range.min, label), std::max(range.max, label)};
    }
    arcs.push_back({no_state, symbols});  // tells apart layers that differ only in shape
    const int layer = arcs_.number_of(arcs);
    if (layer == std::ssize(shapes_)) {
        shapes_.push_back(
            {arcs_[layer].data(), states, symbols, range.min > range.max ? Interval{0, 0} : range});
    }
    return layer;
}

int Layers::width(const Diagram& diagram) const {
    int widest = 0;
    for (const int layer : diagram.layers) widest = std::max(widest, states(layer));
    return widest;
}

Layers::Reduced Layers::reduce(int layer, int classes_after) {
    const std::vector<int>& class_after = classes_[classes_after];
    Interner<Arc> futures;
    std::vector<Arc> kept, future;
    std::vector<int> class_of;
    for (int state = 0; state < states(layer); ++state) {
        future.clear();
        bool is_alive = false;
        for (const auto [next, label] : arcs(layer, state)) {
            const bool leads_on = next != no_state && class_after[next] != no_state;
            future.push_back(leads_on ? Arc{class_after[next], label} : Arc{});
            is_alive = is_alive || leads_on;
        }
        const int known = futures.size();
        class_of.push_back(is_alive ? futures.number_of(future) : no_state);
        if (futures.size() > known) kept.insert(kept.end(), future.begin(), future.end());
    }
    return {add(std::move(kept), symbols(layer)), classes_.number_of(class_of)};
}

void Layers::reduce(Diagram& diagram) {
    int classes = classes_.number_of({0});
    for (auto layer = diagram.layers.rbegin(); layer != diagram.layers.rend(); ++layer) {
        const auto [known, is_new] = reduced_.try_emplace({*layer, classes});
        if (is_new) known->second = reduce(*layer, classes);
        *layer = known->second.layer;
        classes = known->second.classes;
    }
    if (diagram.start != no_state) diagram.start = classes_[classes][diagram.start];
}

int Layers::changed(int layer, auto change) {
    std::vector<Arc> all(arcs_[layer].begin(), arcs_[layer].end() - 1);
    for (Arc& arc : all) {
        if (arc.next != no_state) arc = change(arc);
    }
    return add(std::move(all), symbols(layer));
}

Value Layers::scale(Diagram& diagram, Value factor) {
    Value taken = 0;
    for (int& layer : diagram.layers) {
        const Value least =
            checked(Wide{factor} * (factor > 0 ? range(layer).min : range(layer).max));
        taken = checked(taken + least);
        if (factor == 1 && least == 0) continue;
        const auto [known, is_new] = scaled_.try_emplace({layer, factor});
        if (is_new) {
            known->second = changed(layer, [&](Arc arc) {
                return Arc{arc.next, checked(Wide{factor} * arc.label - least)};
            });
        }
        layer = known->second;
    }
    return taken;
}

void Layers::forbid_labels(Diagram& diagram) {
    for (int& layer : diagram.layers) {
        const auto [known, is_new] = forbidding_.try_emplace(layer);
        if (is_new)
            known->second = changed(layer, [](Arc arc) { return arc.label == 0 ? arc : Arc{}; });
        layer = known->second;
    }
}

}  // namespace bezzel::pricing
