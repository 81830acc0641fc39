// The Cluster on MPI.

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/cluster.hpp>

#ifdef BEZZEL_HAS_MPI
#include <cstdlib>
#include <exception>
#include <list>

#include <mpi.h>

namespace bezzel {
namespace {

/// MPI ends all ranks at any error of its own, so no call's result needs a look.
class MpiCluster final : public Cluster {
public:
    MpiCluster() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }

    /// Winding up takes a while, so it is left until the answer is out. After an exception it is
    /// left out, which makes mpirun end the other ranks, where they would wait for this one.
    ~MpiCluster() override {
        if (std::uncaught_exceptions() > 0) return;
        while (!outgoing_.empty()) forget_delivered();
        std::atexit([] { MPI_Finalize(); });
    }

    [[nodiscard]] int rank() const override { return rank_; }
    [[nodiscard]] int size() const override { return size_; }

    void send(Message message) override {
        auto& [sent, request] = outgoing_.emplace_back(std::move(message), MPI_REQUEST_NULL);
        MPI_Isend(sent.words.data(), static_cast<int>(sent.words.size()), MPI_UINT64_T, sent.rank,
                  sent.kind, MPI_COMM_WORLD, &request);
    }

    std::optional<Message> receive() override {
        forget_delivered();
        int has_arrived = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_arrived, &status);
        if (has_arrived == 0) return std::nullopt;
        int words = 0;
        MPI_Get_count(&status, MPI_UINT64_T, &words);
        Message message{status.MPI_SOURCE, status.MPI_TAG, std::vector<std::uint64_t>(words)};
        MPI_Recv(message.words.data(), words, MPI_UINT64_T, message.rank, message.kind,
                 MPI_COMM_WORLD, &status);
        return message;
    }

private:
    void forget_delivered() {
        outgoing_.remove_if([](auto& entry) {
            int is_delivered = 0;
            MPI_Status status;
            MPI_Test(&entry.second, &is_delivered, &status);
            return is_delivered != 0;
        });
    }

    int rank_ = 0;
    int size_ = 1;
    // MPI reads a message until it is delivered.
    std::list<std::pair<Message, MPI_Request>> outgoing_;
};

}  // namespace

std::unique_ptr<Cluster> join_mpi() { return std::make_unique<MpiCluster>(); }

}  // namespace bezzel

#else

std::unique_ptr<bezzel::Cluster> bezzel::join_mpi() {
    throw Error("this program was built without Open MPI; install libopenmpi-dev and build again");
}

#endif
