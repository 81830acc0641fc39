#include <charconv>

#include <bezzel/minizinc/symbols.hpp>

namespace bezzel::flatzinc {

/// Nearly all names are X_INTRODUCED_<number>_, and those need no hashing.
std::optional<std::size_t> Symbols::number_in(std::string_view name) const {
    if (!name.starts_with(introduced_prefix) || !name.ends_with('_')) return std::nullopt;
    name.remove_prefix(introduced_prefix.size());
    if (name.size() < 2 || (name[0] == '0' && name.size() > 2)) return std::nullopt;
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), &name.back(), number);
    if (error != std::errc() || end != &name.back() || number > most_numbered_) return std::nullopt;
    return number;
}

/// The slot that holds `name`, or the free one where it belongs.
std::size_t Symbols::place_of(std::string_view name, std::size_t hash) const {
    for (std::size_t place = hash;; ++place) {
        place &= slots_.size() - 1;
        const Slot& slot = slots_[place];
        if (slot.name.empty() || (slot.hash == hash && slot.name == name)) return place;
    }
}

Node Symbols::find(std::string_view name) const {
    if (const auto number = number_in(name)) {
        return *number < numbered_.size() ? numbered_[*number] : Node();
    }
    return slots_[place_of(name, std::hash<std::string_view>()(name))].meaning;
}

void Symbols::bind(std::string_view name, Node meaning) {
    if (const auto number = number_in(name)) {
        if (*number >= numbered_.size()) numbered_.resize(*number + 1);
        numbered_[*number] = meaning;
        return;
    }
    if (2 * ++filled_ > slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (!slot.name.empty()) slots_[place_of(slot.name, slot.hash)] = slot;
        }
    }
    const std::size_t hash = std::hash<std::string_view>()(name);
    slots_[place_of(name, hash)] = {hash, name, meaning};
}

}  // namespace bezzel::flatzinc
