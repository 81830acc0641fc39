#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include <bezzel/cli/runner/output_file.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_system_error(int number = errno) {
    throw std::system_error(number, std::generic_category());
}

}  // namespace

void OutputFile::attempt(const auto& step) const {
    try {
        step();
    } catch (const std::system_error& error) {
        const bool in_use = error.code() == std::errc::operation_would_block;
        throw Error(fmt::format("cannot write {}: {}", path_,
                                in_use ? "another run is writing it" : error.code().message()));
    }
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (is_standard_output()) return;
    attempt([this] {
        if (path_.empty()) throw_system_error(ENOENT);
        const fs::file_status status = fs::status(path_);
        if (fs::is_directory(status)) throw_system_error(EISDIR);
        if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) throw_system_error();
        // These lead to a file that the shell has opened, perhaps a log, which must stay.
        const bool is_descriptor = path_ == "/dev/stderr" || path_.starts_with("/dev/fd/");
        if (fs::is_other(status) || is_descriptor) return;

        target_ = AtomicFile::target_of(path_);
        if (access((target_.parent_path() / ".").c_str(), W_OK) != 0) throw_system_error();
        AtomicFile::remove_abandoned_draft(target_);
    });
}

bool OutputFile::is(const std::string& other) const {
    if (!is_plain_file() || other.empty()) return false;
    const std::string path = other == "-" ? "/dev/stdin" : other;
    try {
        return fs::exists(target_) ? fs::equivalent(target_, path)
                                   : target_ == AtomicFile::target_of(path);
    } catch (const std::system_error&) {
        return false;  // It leads nowhere, which its reader will report.
    }
}

void OutputFile::open() {
    if (draft_ || device_) return;
    if (is_plain_file()) {
        draft_.emplace(target_);
    } else {
        device_.reset(std::fopen(path_.c_str(), "ab"));
        if (!device_) throw_system_error();
    }
}

void OutputFile::write(std::string_view text) {
    if (is_standard_output()) {
        // A failure here is noticed, and reported, with the rest of that output.
        std::fwrite(text.data(), 1, text.size(), stdout);
        return;
    }
    attempt([&] {
        open();
        if (draft_) return draft_->write(text);
        if (std::fwrite(text.data(), 1, text.size(), device_.get()) != text.size())
            throw_system_error();
    });
}

void OutputFile::close() {
    if (is_standard_output()) return;
    attempt([this] {
        open();
        if (draft_) return draft_->flush();
        if (std::fflush(device_.get()) != 0) throw_system_error();
    });
}

void OutputFile::commit() {
    close();
    if (draft_) attempt([this] { draft_->commit(); });
    discard();
}

void OutputFile::discard() {
    draft_.reset();
    device_.reset();
}

}  // namespace bezzel::cli
