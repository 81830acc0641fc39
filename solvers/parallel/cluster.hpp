// Processes that work on one job, and the messages between them.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace bezzel {

struct Message {
    int rank = 0;  ///< Whom it goes to, or came from.
    int kind = 0;  ///< From 0 to 32767.
    std::vector<std::uint64_t> words;
};

/// Messages from one rank to another arrive in order. Only one thread may use it.
class Cluster {
public:
    Cluster() = default;
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;
    virtual ~Cluster() = default;

    [[nodiscard]] virtual int rank() const = 0;
    [[nodiscard]] virtual int size() const = 0;

    /// Neither of these waits.
    virtual void send(Message message) = 0;
    [[nodiscard]] virtual std::optional<Message> receive() = 0;
};

/// Joins the processes that `mpirun` started; a process can do so once. Throws an Error if the
/// program was built without MPI.
[[nodiscard]] std::unique_ptr<Cluster> join_mpi();

}  // namespace bezzel
