// Takes boards to the context, in the form that the command line asks for.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <bezzel/cli/commands/queens/request.hpp>

namespace bezzel::cli::queens {

class Printer {
public:
    /// Sets the context's layout. Throws an Error if the boards are too wide for their format.
    Printer(Context& context, const Puzzle& puzzle);

    /// A board in every form. It refers to this printer.
    [[nodiscard]] Shown show(std::vector<int> columns);

    /// The next board under --all. A few may be held back until `flush`.
    void list(std::span<const int> columns);
    void flush();

    /// Whether the one solution should go through `stream`.
    [[nodiscard]] bool streams() const;
    /// Prints a board piece by piece, in constant memory. False if the run was told to stop first.
    bool stream(const std::function<int(int row)>& column_of);

private:
    Context& context_;
    const Puzzle& puzzle_;
    bool text_only_;
    BoardWriter text_;
    BoardWriter json_;
    std::uint64_t listed_ = 0;
    std::uint64_t held_ = 0;
};

}  // namespace bezzel::cli::queens
