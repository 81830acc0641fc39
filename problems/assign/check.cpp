#include <bezzel/problems/assign/request.hpp>

namespace bezzel::assign {

const Placement* Request::find(int item, Value place) const {
    const auto found = std::ranges::find(placements[item], place, &Placement::place);
    return found == placements[item].end() ? nullptr : &*found;
}

std::optional<std::string> find_fault(const Request& request, const std::vector<Value>& place_of,
                                      Value total) {
    std::vector<Value> loads(request.places.size());
    for (int item = 0; item < request.size(); ++item) {
        if (const Placement* placement = request.find(item, place_of.at(item))) {
            loads[placement->place] += placement->size;
            total -= placement->cost;
        } else if (place_of[item] == request.nowhere() && request.unplaced_cost) {
            total -= request.maximize ? -*request.unplaced_cost : *request.unplaced_cost;
        } else {
            return request.items[item] + " has no allowed place";
        }
    }
    for (std::size_t p = 0; p < loads.size(); ++p) {
        const Place& place = request.places[p];
        if (loads[p] < place.least) return place.name + " has too little";
        if (place.most && loads[p] > *place.most) return place.name + " has too much";
    }
    for (const auto& [first, second, together] : request.pairs) {
        const bool same = place_of[first] == place_of[second];
        if (together ? !same : same && place_of[first] != request.nowhere())
            return request.items[first] + " and " + request.items[second] + " break their rule";
    }
    if (total != 0) return "the total is wrong";
    return std::nullopt;
}

}  // namespace bezzel::assign
