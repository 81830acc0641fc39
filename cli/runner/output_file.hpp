#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <bezzel/solvers/parallel/atomic_file.hpp>

namespace bezzel::cli {

/// A file that the user has named for a result. It appears whole or not at all: without a commit,
/// whatever was there stays. Devices and pipes, and "-" for standard output, are written directly.
/// Every failure is an Error.
class OutputFile {
public:
    /// Checks that the file could be written, and creates nothing yet.
    explicit OutputFile(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_standard_output() const { return path_ == "-" || path_ == "/dev/stdout"; }
    /// Whether each commit replaces it, which does not hold for a device or a pipe.
    [[nodiscard]] bool is_plain_file() const { return !target_.empty(); }
    /// Whether `other` names this file, by any spelling or link.
    [[nodiscard]] bool is(const std::string& other) const;

    void write(std::string_view text);
    /// Ends the writing. It is the step of `commit` that a full disk fails, so with several files,
    /// close them all before the first is committed.
    void close();
    /// After either of these it can be written anew.
    void commit();
    void discard();

private:
    void open();
    /// Turns a failure of the system into an Error that names the file.
    void attempt(const auto& step) const;

    std::string path_;
    std::filesystem::path target_;  ///< With links followed. Empty if it is written directly.
    std::optional<AtomicFile> draft_;
    OpenFile device_;
};

}  // namespace bezzel::cli
