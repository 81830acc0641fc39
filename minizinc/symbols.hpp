#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <bezzel/minizinc/program.hpp>

namespace bezzel::flatzinc {

/// What each name stands for. Looking names up is most of the work of reading a large file, and
/// most of that is waiting for memory, so the table is one flat array.
class Symbols {
public:
    /// Its memory stays in proportion to `text_size`.
    explicit Symbols(std::size_t text_size) : most_numbered_(text_size / sizeof(Node)) {}

    /// Of the kind `none` if the name is not bound.
    [[nodiscard]] Node find(std::string_view name) const;
    /// `name` must be new, and must outlive the table.
    void bind(std::string_view name, Node meaning);

private:
    struct Slot {
        std::size_t hash = 0;
        std::string_view name;
        Node meaning;
    };

    [[nodiscard]] std::optional<std::size_t> number_in(std::string_view name) const;
    [[nodiscard]] std::size_t place_of(std::string_view name, std::size_t hash) const;

    std::size_t most_numbered_;
    std::vector<Node> numbered_;
    std::vector<Slot> slots_ = std::vector<Slot>(64);  // a power of two, at most half full
    std::size_t filled_ = 0;
};

}  // namespace bezzel::flatzinc
