// The finished units of a job, in a file that survives a crash at any moment. A new state is
// written beside the old one, flushed to the disk and renamed over it. docs/clusters.md has the
// format.

#pragma once

#include <string>
#include <utility>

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
    /// An open file. Closing it also gives up its lock.
    class Descriptor {
    public:
        explicit Descriptor(int number = -1) : number_(number) {}
        Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
        Descriptor& operator=(Descriptor&& other) noexcept {
            std::swap(number_, other.number_);
            return *this;
        }
        ~Descriptor();

        [[nodiscard]] int number() const { return number_; }
        [[nodiscard]] bool is_open() const { return number_ >= 0; }

    private:
        int number_;
    };

    [[nodiscard]] Descriptor open_locked(const std::string& path, int flags, bool wait) const;
    [[nodiscard]] std::string read_all() const;
    void parse(std::string_view text);
    void write(const Tally& tally);
    [[noreturn]] void refuse(std::string_view reason) const;
    [[noreturn]] void fail(std::string_view action) const;

    std::string name_;    // as the user wrote it
    std::string target_;  // with links followed
    std::string identity_;
    UnitIndex unit_count_;
    Descriptor file_;
    Tally saved_;
};

}  // namespace bezzel
