// Replaces a file so that a reader, or a crash at any moment, finds the old text or the new one.
//
// The new text goes to a draft, `.NAME.draft` in the same folder, which is flushed to the disk and
// renamed. The writer holds a lock on its draft. So a draft with no lock is one that a killed run
// has left, and the next run removes it.

#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace bezzel {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// Every failure is a std::system_error. Its code is `operation_would_block` if another run is
/// writing the same file.
class AtomicFile {
public:
    /// Starts the draft. If there is a file already, the draft gets its mode and, as far as this
    /// user may give them, its owner and group.
    explicit AtomicFile(const std::filesystem::path& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    /// Without a commit, whatever was there stays.
    ~AtomicFile();

    void write(std::string_view text);
    /// The step of `commit` that a full disk fails.
    void flush();
    /// Returns the file, which stays locked for as long as it is open.
    OpenFile commit();

    /// The absolute path that `path` leads to through symbolic links. Nothing need be there.
    [[nodiscard]] static std::filesystem::path target_of(const std::filesystem::path& path);
    static void remove_abandoned_draft(const std::filesystem::path& path);

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
    OpenFile file_;
};

/// Opens a file by the `flags` of open(2), and locks it without waiting. Null if it is absent or,
/// under O_EXCL, present. Throws as AtomicFile does.
[[nodiscard]] OpenFile open_locked(const std::filesystem::path& path, int flags, unsigned mode = 0);

}  // namespace bezzel
