#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace bezzel::cli {

/// A file that appears whole or not at all. The text goes to a new file beside it, which `commit`
/// renames into place; without a commit, whatever was there stays. Devices and pipes, and "-" for
/// standard output, are written directly. Every failure is an Error.
class OutputFile {
public:
    /// Checks that the file could be written, and creates nothing yet.
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile() { discard(); }

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_standard_output() const { return path_ == "-" || path_ == "/dev/stdout"; }
    /// Whether `other` names this file, by any spelling or link.
    [[nodiscard]] bool is(const std::string& other) const;

    void write(std::string_view text);
    /// Ends the writing. It is the step of `commit` that a full disk fails, so with several files,
    /// close them all before the first is committed.
    void close();
    void commit();
    void discard();

private:
    void open();
    [[noreturn]] void fail(int error_number) const;

    std::string path_;
    std::string target_;  ///< With links followed. Empty if it is written directly.
    std::string draft_;
    std::FILE* file_ = nullptr;
    bool closed_ = false;
};

}  // namespace bezzel::cli
