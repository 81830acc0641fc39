#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

#include <fmt/core.h>

#include <bezzel/cli/commands/queens/check_file.hpp>
#include <bezzel/problems/io/location.hpp>
#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/queens/board_reader.hpp>
#include <bezzel/problems/queens/check.hpp>

namespace bezzel::cli::queens {
namespace {

/// As `cmp` and `grep` have it: the check ran, and the answer is no.
constexpr int exit_wrong_board = 1;

/// A list of boards may be larger than the memory, so it is not read whole.
std::istream& open_boards(const std::string& path, std::ifstream& file) {
    if (path == "-") {
        std::ios::sync_with_stdio(false);  // or it reads a byte at a time
        return std::cin;
    }
    file.open(path, std::ios::binary);
    if (!file) io::Location{path}.fail(std::generic_category().message(errno));
    if (std::filesystem::is_directory(path)) io::Location{path}.fail("this is a folder");
    return file;
}

Answer verdict_on_boards(std::uint64_t boards, const io::Location& place,
                         const std::optional<std::string>& fault) {
    Answer answer{.details = Json::object({{"valid", !fault}, {"boards", boards}})};
    if (fault) {
        answer.text = fmt::format("{}: {}\n", place.text(), *fault);
        answer.details["fault"] = *fault;
        if (place.line > 0) answer.details["line"] = place.line;
        answer.exit_status = exit_wrong_board;
    } else {
        answer.result.status = Status::solved;
        answer.text = boards == 1 ? "The board is valid.\n"
                                  : fmt::format("All {} boards are valid.\n", boards);
    }
    return answer;
}

}  // namespace

Answer check_file(const std::string& path, const Puzzle* puzzle) {
    io::Location place{io::file_name(path)};
    std::uint64_t boards = 0;
    std::optional<std::string> fault;
    const auto check = [&](const WrittenBoard& board) {
        ++boards;
        const Puzzle open{static_cast<int>(board.columns.size())};
        fault = board.fault ? board.fault
                            : find_fault(puzzle != nullptr ? *puzzle : open, board.columns);
        if (!fault) return true;
        place.line = board.line;
        fault = fmt::format("board {}: {}", boards, *fault);
        return false;
    };
    std::ifstream file;
    const std::optional<std::uint64_t> total =
        read_boards(open_boards(path, file), place.file, check);
    if (!fault && total && *total != boards) {
        fault = fmt::format("it gives the total as {}, but holds {}", *total, boards);
    }
    // An empty file is more often a program that crashed than a board without solutions.
    if (boards == 0 && !total) place.fail("there is no board to check");
    return verdict_on_boards(boards, place, fault);
}

}  // namespace bezzel::cli::queens
