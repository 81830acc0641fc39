#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/problems/assign/parties.hpp>

namespace bezzel::assign {
namespace {

void join(Party& party, int item, const std::vector<Placement>& offered) {
    party.items.push_back(item);
    if (party.items.size() == 1) {
        party.placements = offered;
        return;
    }
    std::erase_if(party.placements,
                  [&](const Placement& one) { return at_place(offered, one.place) == nullptr; });
    for (Placement& one : party.placements) {
        one.cost += at_place(offered, one.place)->cost;
        one.size += at_place(offered, one.place)->size;
    }
}

}  // namespace

std::vector<Party> form_parties(const Task& task) {
    const int items = static_cast<int>(task.placements.size());
    boost::disjoint_sets_with_storage<> sets(items);
    for (const Pair& pair : task.pairs) {
        if (pair.together) sets.union_set(pair.first, pair.second);
    }
    std::vector<Party> parties;
    std::vector<int> party_of(items, -1);  // by a set's leader
    for (int item = 0; item < items; ++item) {
        int& party = party_of[sets.find_set(item)];
        if (party < 0) {
            party = static_cast<int>(parties.size());
            parties.emplace_back();
        }
        join(parties[party], item, task.placements[item]);
    }
    for (const Pair& pair : task.pairs) {
        if (pair.together) continue;
        const int first = party_of[sets.find_set(pair.first)];
        const int second = party_of[sets.find_set(pair.second)];
        if (first == second) {  // It would be its own rival, so it can only be left out.
            std::erase_if(parties[first].placements,
                          [&](const Placement& one) { return one.place != task.nowhere(); });
            continue;
        }
        parties[first].rivals.push_back(second);
        parties[second].rivals.push_back(first);
    }
    return parties;
}

}  // namespace bezzel::assign
