// Reads Excel workbooks. Each cell becomes the text that a CSV file would hold at its plainest: a
// date is 2027-03-04, a time 22:00, and a formula its saved result.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include <bezzel/problems/io/records.hpp>

namespace bezzel::io {

/// Stands for a formula that was saved without its result, as scripts save them.
inline constexpr std::string_view uncalculated = "#UNCALCULATED!";

/// Whether the file's name says so.
[[nodiscard]] bool is_workbook(const std::string& path);

class Workbook {
public:
    struct Tab {
        std::string name;
        bool is_hidden;
        std::string part;  ///< Its path within the archive.
    };

    explicit Workbook(const std::string& path);
    ~Workbook();

    [[nodiscard]] const std::vector<Tab>& tabs() const { return tabs_; }
    /// A merged cell's value stands in each of its cells, unless it is alone in its row.
    [[nodiscard]] Records read(const Tab& tab);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
    std::vector<Tab> tabs_;
};

}  // namespace bezzel::io
