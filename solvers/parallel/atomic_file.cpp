#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bezzel/solvers/parallel/atomic_file.hpp>

namespace bezzel {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_file_error(int number = errno) {
    throw std::system_error(number, std::generic_category());
}

fs::path draft_of(const fs::path& target) {
    constexpr std::size_t longest_name = 240;  // which leaves room for the rest
    const std::string name = target.filename().string().substr(0, longest_name);
    return target.parent_path() / ("." + name + ".draft");
}

void remove_if_unlocked(const fs::path& draft) {
    const OpenFile left = open_locked(draft, O_RDWR);
    if (left && ::unlink(draft.c_str()) != 0) throw_file_error();
}

/// Another run usually needs the draft only for a moment, so this waits a little.
OpenFile start_draft(const fs::path& draft, unsigned mode) {
    using namespace std::chrono_literals;
    for (int tries_left = 100;; --tries_left) {
        try {
            if (OpenFile file = open_locked(draft, O_RDWR | O_CREAT | O_EXCL, mode)) return file;
            remove_if_unlocked(draft);
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::operation_would_block || tries_left <= 0) throw;
            std::this_thread::sleep_for(10ms);
        }
    }
}

/// Only root may give a file away, but its owner may give it any group of their own.
void take_owner_and_mode(int file, const struct stat& old) {
    if (::fchown(file, old.st_uid, old.st_gid) != 0)
        std::ignore = ::fchown(file, static_cast<uid_t>(-1), old.st_gid);
    ::fchmod(file, old.st_mode & ALLPERMS);
}

/// Makes a rename last. Some file systems neither need nor allow it.
void flush_folder(const fs::path& path) {
    const OpenFile folder(std::fopen(path.c_str(), "re"));
    if (folder && ::fsync(fileno(folder.get())) != 0 && errno != EINVAL) throw_file_error();
}

}  // namespace

OpenFile open_locked(const fs::path& path, int flags, unsigned mode) {
    while (true) {
        const int number = ::open(path.c_str(), flags | O_CLOEXEC | O_NOFOLLOW, mode);
        if (number < 0 && errno == ((flags & O_CREAT) != 0 ? EEXIST : ENOENT)) return nullptr;
        if (number < 0) throw_file_error();
        OpenFile file(::fdopen(number, "r+b"));
        if (!file) {
            ::close(number);
            throw_file_error(ENOMEM);
        }
        // A file system that has no locks must still take results.
        if (::flock(number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) throw_file_error();

        // The last holder may have renamed or removed it, and then the lock is on another file.
        struct stat held {};
        struct stat named {};
        if (::fstat(number, &held) != 0) throw_file_error();
        if (::stat(path.c_str(), &named) == 0 && named.st_ino == held.st_ino) return file;
    }
}

fs::path AtomicFile::target_of(const fs::path& path) {
    constexpr int most_links = 40;
    fs::path target = fs::absolute(path);
    for (int links = 0; fs::is_symlink(target); ++links) {
        if (links == most_links) throw_file_error(ELOOP);
        target = target.parent_path() / fs::read_symlink(target);
    }
    return fs::weakly_canonical(target);
}

void AtomicFile::remove_abandoned_draft(const fs::path& path) {
    try {
        remove_if_unlocked(draft_of(target_of(path)));
    } catch (const std::system_error&) {
        return;  // It is in use, or another user's.
    }
}

AtomicFile::AtomicFile(const fs::path& path) : target_(target_of(path)), draft_(draft_of(target_)) {
    struct stat old {};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    file_ = start_draft(draft_, replaces ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (replaces) take_owner_and_mode(fileno(file_.get()), old);
}

AtomicFile::~AtomicFile() {
    if (file_) ::unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) throw_file_error();
}

void AtomicFile::flush() {
    if (std::fflush(file_.get()) != 0 || ::fsync(fileno(file_.get())) != 0) throw_file_error();
}

OpenFile AtomicFile::commit() {
    flush();
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) throw_file_error();
    OpenFile committed = std::move(file_);
    flush_folder(target_.parent_path());
    return committed;
}

}  // namespace bezzel
