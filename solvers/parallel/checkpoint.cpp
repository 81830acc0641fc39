#include <array>
#include <cerrno>
#include <filesystem>
#include <sstream>

#include <boost/crc.hpp>
#include <fcntl.h>
#include <fmt/core.h>

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/checkpoint.hpp>

namespace bezzel {
namespace {

constexpr std::string_view checkpoint_magic = "bezzel checkpoint ";
constexpr std::string_view checkpoint_version = "1";
constexpr std::string_view in_use = "is in use by another run";

std::string checksum_line(std::string_view text) { return "crc32 " + checksum(text) + "\n"; }

/// The rest of the next line, if it starts with `key`.
std::string next_field(std::istream& lines, std::string_view key) {
    std::string line;
    std::getline(lines, line);
    return line.starts_with(key) ? line.substr(key.size()) : "";
}

}  // namespace

std::string checksum(std::string_view text) {
    boost::crc_32_type crc;
    crc.process_bytes(text.data(), text.size());
    return fmt::format("{:08x}", crc.checksum());
}

Checkpoint::Checkpoint(std::string path, const UnitJob& job)
    : name_(std::move(path)), identity_(job.identity()), unit_count_(job.unit_count()) {
    try {
        target_ = AtomicFile::target_of(name_);
        if (exists(target_) && !is_regular_file(target_)) refuse("is not a plain file");
        file_ = open_locked(target_, O_RDWR);
    } catch (const std::system_error& error) {
        fail("open", error.code());
    }
    if (file_) {
        parse(read_all());
        AtomicFile::remove_abandoned_draft(target_);
    } else {
        write(saved_);
    }
}

/// Stops early in a file that is plainly something else, which may be huge.
std::string Checkpoint::read_all() const {
    std::string text;
    constexpr std::size_t most_bytes = 16 << 20;
    std::array<char, 4096> block{};
    do {
        const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get());
        if (std::ferror(file_.get()) != 0) fail("read", {errno, std::generic_category()});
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
    try {
        AtomicFile next(target_);
        if (!file_ && exists(target_)) refuse(in_use);
        next.write(text);
        file_ = next.commit();
    } catch (const std::system_error& error) {
        fail("save", error.code());
    }
}

void Checkpoint::refuse(std::string_view reason) const {
    throw Error(fmt::format("the checkpoint {} {}; it is left as it is", name_, reason));
}

void Checkpoint::fail(std::string_view action, std::error_code cause) const {
    if (cause == std::errc::operation_would_block) refuse(in_use);
    throw Error(fmt::format("cannot {} the checkpoint {}: {}{}", action, name_, cause.message(),
                            file_ && action == "save" ? "; it keeps its last state" : ""));
}

}  // namespace bezzel
