#include <array>
#include <cerrno>
#include <filesystem>
#include <sstream>

#include <boost/crc.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/checkpoint.hpp>

namespace bezzel {
namespace {

constexpr std::string_view checkpoint_magic = "bezzel checkpoint ";
constexpr std::string_view checkpoint_version = "1";
constexpr std::string_view in_use = "is in use by another run";

std::string checksum_line(std::string_view text) {
    boost::crc_32_type crc;
    crc.process_bytes(text.data(), text.size());
    return fmt::format("crc32 {:08x}\n", crc.checksum());
}

/// The rest of the next line, if it starts with `key`.
std::string next_field(std::istream& lines, std::string_view key) {
    std::string line;
    std::getline(lines, line);
    return line.starts_with(key) ? line.substr(key.size()) : "";
}

bool write_fully(int file, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(file, text.data(), text.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) text.remove_prefix(written);
    }
    return true;
}

}  // namespace

Checkpoint::Descriptor::~Descriptor() {
    if (is_open()) ::close(number_);
}

Checkpoint::Checkpoint(std::string path, const UnitJob& job)
    : name_(std::move(path)), identity_(job.identity()), unit_count_(job.unit_count()) {
    std::error_code error;
    target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(name_), error);
    if (error) target_ = name_;  // opening it will tell what is wrong
    const auto status = std::filesystem::status(target_, error);
    if (exists(status) && !is_regular_file(status)) refuse("is not a plain file");

    file_ = open_locked(target_, O_RDWR, false);
    if (file_.is_open()) {
        parse(read_all());
    } else {
        write(saved_);
    }
}

/// Saving replaces the file, so a lock counts only if the name still leads to the locked file.
Checkpoint::Descriptor Checkpoint::open_locked(const std::string& path, int flags,
                                               bool wait) const {
    while (true) {
        Descriptor file(::open(path.c_str(), flags | O_CLOEXEC | O_NOFOLLOW, 0666));
        if (!file.is_open() && errno == ENOENT && (flags & O_CREAT) == 0) return file;
        if (!file.is_open()) fail((flags & O_CREAT) == 0 ? "open" : "save");
        if (::flock(file.number(), LOCK_EX | (wait ? 0 : LOCK_NB)) != 0) {
            if (errno == EWOULDBLOCK) refuse(in_use);
            fail("lock");
        }
        struct stat held {};
        struct stat named {};
        if (::fstat(file.number(), &held) != 0) fail("open");
        if (::stat(path.c_str(), &named) == 0 && named.st_ino == held.st_ino) return file;
    }
}

/// Stops early in a file that is plainly something else, which may be huge.
std::string Checkpoint::read_all() const {
    std::string text;
    constexpr std::size_t most_bytes = 16 << 20;
    std::array<char, 4096> block{};
    do {
        const ssize_t size = ::read(file_.number(), block.data(), block.size());
        if (size < 0) fail("read");
        if (size == 0) break;
        text.append(block.data(), size);
        if (text.size() > most_bytes) refuse("is damaged: it is larger than 16 MB");
    } while (text.starts_with(checkpoint_magic));
    return text;
}

void Checkpoint::parse(std::string_view text) {
    if (!text.starts_with(checkpoint_magic)) refuse("is damaged, or is no checkpoint");
    const std::string_view body = text.substr(0, text.rfind("\ncrc32 ") + 1);
    if (text.substr(body.size()) != checksum_line(body))
        refuse("is damaged: its checksum is wrong");

    std::istringstream lines{std::string(body)};
    if (const std::string version = next_field(lines, checkpoint_magic);
        version != checkpoint_version) {
        refuse(fmt::format("has format {}, and this program reads format {}", version,
                           checkpoint_version));
    }
    if (const std::string job = next_field(lines, "job "); job != identity_) {
        refuse(fmt::format("belongs to another job ({}) than this one ({})", job, identity_));
    }
    if (parse_count(next_field(lines, "units ")) != unit_count_) {
        refuse("belongs to another job, which is cut into other units");
    }
    const std::optional<Count> sum = parse_count(next_field(lines, "sum "));
    if (!sum) refuse("is damaged: it has no sum");
    saved_.add({}, *sum);
    for (UnitIndex next = 0; lines.peek() != std::istringstream::traits_type::eof();) {
        std::istringstream words(next_field(lines, "done "));
        Stretch units;
        words >> units.begin >> units.end;
        if (!words || units.begin < next || units.end <= units.begin || units.end > unit_count_) {
            refuse("is damaged: its units are out of order");
        }
        saved_.add(units, 0);
        next = units.end;
    }
}

void Checkpoint::save(Tally tally) {
    if (tally.finished() == saved_.finished()) return;
    write(tally);
    saved_ = std::move(tally);
}

void Checkpoint::write(const Tally& tally) {
    std::string text = fmt::format("{}{}\njob {}\nunits {}\nsum {}\n", checkpoint_magic,
                                   checkpoint_version, identity_, unit_count_, tally.sum());
    for (const Stretch units : tally.stretches()) {
        text += fmt::format("done {} {}\n", units.begin, units.end);
    }
    text += checksum_line(text);

    // The draft is locked before it takes the old file's place, so the name is never unlocked.
    // Its lock also decides between two runs that would both make the file.
    const std::filesystem::path target(target_);
    const std::string draft = target.parent_path() / ("." + target.filename().string() + ".draft");
    Descriptor next = open_locked(draft, O_WRONLY | O_CREAT, file_.is_open());
    if (!file_.is_open() && ::access(target_.c_str(), F_OK) == 0) refuse(in_use);
    const bool is_saved = ::ftruncate(next.number(), 0) == 0 && write_fully(next.number(), text) &&
                          ::fsync(next.number()) == 0 &&
                          ::rename(draft.c_str(), target_.c_str()) == 0;
    if (!is_saved) {
        const int cause = errno;
        ::unlink(draft.c_str());
        errno = cause;
        fail("save");
    }
    file_ = std::move(next);
}

void Checkpoint::refuse(std::string_view reason) const {
    throw Error(fmt::format("the checkpoint {} {}; it is left as it is", name_, reason));
}

void Checkpoint::fail(std::string_view action) const {
    const std::string cause = std::generic_category().message(errno);
    throw Error(
        fmt::format("cannot {} the checkpoint {}: {}{}", action, name_, cause,
                    file_.is_open() && action == "save" ? "; it keeps its last state" : ""));
}

}  // namespace bezzel
