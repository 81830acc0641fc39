#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include <bezzel/cli/runner/output_file.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel::cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (is_standard_output()) return;
    if (path_.empty()) fail(ENOENT);
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (fs::is_directory(status)) fail(EISDIR);
    if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) fail(errno);
    // These lead to a file that the shell has opened, perhaps a log, which must not be replaced.
    const bool is_descriptor = path_ == "/dev/stderr" || path_.starts_with("/dev/fd/");
    if (fs::is_other(status) || is_descriptor) return;

    const fs::path target = fs::weakly_canonical(fs::absolute(path_), error);
    if (error) fail(error.value());
    if (access((target.parent_path() / ".").c_str(), W_OK) != 0) fail(errno);
    target_ = target;
}

bool OutputFile::is(const std::string& other) const {
    if (target_.empty() || other.empty()) return false;
    const std::string path = other == "-" ? "/dev/stdin" : other;
    std::error_code absent;
    return fs::equivalent(target_, path, absent) ||
           target_ == fs::weakly_canonical(fs::absolute(path), absent);
}

void OutputFile::open() {
    if (target_.empty()) {
        file_ = is_standard_output() ? stdout : std::fopen(path_.c_str(), "ab");
        if (file_ == nullptr) fail(errno);
        return;
    }
    const fs::path draft =
        fs::path(target_).replace_filename(fmt::format(".bezzel-{:x}.tmp", std::random_device()()));
    file_ = std::fopen(draft.c_str(), "wbx");
    if (file_ == nullptr) fail(errno);
    draft_ = draft;
    std::error_code absent;
    const fs::file_status old = fs::status(target_, absent);
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), absent);
}

void OutputFile::write(std::string_view text) {
    if (file_ == nullptr) open();
    // A failure on standard output is noticed, and reported, with the rest of that output.
    const bool written = std::fwrite(text.data(), 1, text.size(), file_) == text.size();
    if (!written && file_ != stdout) fail(errno);
}

void OutputFile::close() {
    if (closed_) return;
    if (file_ == nullptr) open();
    if (file_ == stdout) return;
    if (std::fflush(file_) != 0) fail(errno);
    if (!draft_.empty() && fsync(fileno(file_)) != 0) fail(errno);
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail(errno);
    closed_ = true;
}

void OutputFile::commit() {
    close();
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
    draft_.clear();
}

void OutputFile::discard() {
    if (file_ != nullptr && file_ != stdout) std::fclose(file_);
    file_ = nullptr;
    if (!draft_.empty()) std::remove(draft_.c_str());
    draft_.clear();
}

void OutputFile::fail(int error_number) const {
    throw Error(
        fmt::format("cannot write {}: {}", path_, std::generic_category().message(error_number)));
}

}  // namespace bezzel::cli
