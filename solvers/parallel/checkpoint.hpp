// The finished units of a job, in a file that survives a crash at any moment. docs/clusters.md has
// the format.

#pragma once

#include <string>
#include <system_error>

#include <bezzel/solvers/parallel/atomic_file.hpp>
#include <bezzel/solvers/parallel/tally.hpp>

namespace bezzel {

class Checkpoint {
public:
    /// Reads the file, or makes it, and keeps it locked. Throws an Error, and leaves the file as it
    /// is, if it is damaged, in use or another job's.
    Checkpoint(std::string path, const UnitJob& job);

    [[nodiscard]] const Tally& saved() const { return saved_; }

    /// Does nothing if no unit is new. If it throws an Error, the file holds the state before.
    void save(Tally tally);

private:
    [[nodiscard]] std::string read_all() const;
    void parse(std::string_view text);
    void write(const Tally& tally);
    [[noreturn]] void refuse(std::string_view reason) const;
    [[noreturn]] void fail(std::string_view action, std::error_code cause) const;

    std::string name_;              // as the user wrote it
    std::filesystem::path target_;  // with links followed
    std::string identity_;
    UnitIndex unit_count_;
    OpenFile file_;
    Tally saved_;
};

/// zlib's CRC-32, as 8 hexadecimal digits.
[[nodiscard]] std::string checksum(std::string_view text);

}  // namespace bezzel
