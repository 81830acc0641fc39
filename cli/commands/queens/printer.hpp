// Takes boards to the context, in the form that the command line asks for.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <bezzel/cli/commands/queens/request.hpp>

namespace bezzel::cli::queens {

using ColumnOf = std::function<int(int row)>;

class Printer {
public:
    /// Sets the context's layout. Throws an Error if the boards are too wide for their format.
    Printer(Context& context, const Puzzle& puzzle);

    /// A board in every form. It refers to this printer.
    [[nodiscard]] Shown show(std::vector<int> columns);

    /// The same for the one solution of a board that `streams_json`, which is never held as text.
    [[nodiscard]] Shown show_in_pieces(ColumnOf column_of);

    /// The next board under --all. A few may be held back until `flush`.
    void list(std::span<const int> columns);
    void flush();

    /// Whether the one solution should go through `stream`.
    [[nodiscard]] bool streams() const;
    /// Prints a board piece by piece, in constant memory. False if the run was told to stop first.
    bool stream(const ColumnOf& column_of);
    [[nodiscard]] bool streams_json() const;

private:
    /// Hands the board's text to `write` until that returns false, and says whether all of it went.
    bool in_pieces(BoardWriter& writer, const ColumnOf& column_of,
                   const std::function<bool(std::string_view)>& write) const;

    Context& context_;
    const Puzzle& puzzle_;
    bool text_only_;
    BoardWriter text_;
    BoardWriter json_;
    std::uint64_t listed_ = 0;
    std::uint64_t held_ = 0;
};

}  // namespace bezzel::cli::queens
