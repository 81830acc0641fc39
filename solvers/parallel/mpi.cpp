// The Cluster on Open MPI. The build needs only its header: the library is opened at run time.

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/parallel/cluster.hpp>

#if __has_include(<mpi.h>)
#define OMPI_SKIP_MPICXX
#include <mpi.h>
#endif

#ifdef OPEN_MPI
#include <cstdlib>
#include <exception>
#include <list>
#include <string>

#include <dlfcn.h>

namespace bezzel {
namespace {

/// Open MPI 3 to 5. It is never closed, since MPI is wound up only as the process ends.
void* open_mpi_library() {
    void* library = dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL);
    if (library == nullptr) throw Error(std::string("cannot load Open MPI: ") + dlerror());
    return library;
}

template <class Pointer>
Pointer mpi_symbol(const char* name) {
    void* address = dlsym(open_mpi_library(), name);
    if (address == nullptr) throw Error(std::string("the MPI library has no ") + name);
    return reinterpret_cast<Pointer>(address);  // NOLINT(*reinterpret-cast)
}

/// MPI ends all ranks at any error of its own, so no call's result needs a look.
class MpiCluster final : public Cluster {
public:
    MpiCluster() {
        int provided = 0;
        mpi_symbol<decltype(&MPI_Init_thread)>("MPI_Init_thread")(nullptr, nullptr,
                                                                  MPI_THREAD_FUNNELED, &provided);
        mpi_symbol<decltype(&MPI_Comm_rank)>("MPI_Comm_rank")(world_, &rank_);
        mpi_symbol<decltype(&MPI_Comm_size)>("MPI_Comm_size")(world_, &size_);
    }

    /// Winding up takes a while, so it is left until the answer is out. After an exception it is
    /// left out, which makes mpirun end the other ranks, where they would wait for this one.
    ~MpiCluster() override {
        if (std::uncaught_exceptions() > 0) return;
        while (!outgoing_.empty()) forget_delivered();
        std::atexit([] { mpi_symbol<decltype(&MPI_Finalize)>("MPI_Finalize")(); });
    }

    [[nodiscard]] int rank() const override { return rank_; }
    [[nodiscard]] int size() const override { return size_; }

    void send(Message message) override {
        auto& [sent, request] = outgoing_.emplace_back(std::move(message), nullptr);
        start_sending_(sent.words.data(), static_cast<int>(sent.words.size()), word_, sent.rank,
                       sent.kind, world_, &request);
    }

    std::optional<Message> receive() override {
        forget_delivered();
        int has_arrived = 0;
        MPI_Status status;
        probe_(MPI_ANY_SOURCE, MPI_ANY_TAG, world_, &has_arrived, &status);
        if (has_arrived == 0) return std::nullopt;
        int words = 0;
        measure_(&status, word_, &words);
        Message message{status.MPI_SOURCE, status.MPI_TAG, std::vector<std::uint64_t>(words)};
        receive_(message.words.data(), words, word_, message.rank, message.kind, world_, &status);
        return message;
    }

private:
    void forget_delivered() {
        outgoing_.remove_if([this](auto& entry) {
            int is_delivered = 0;
            MPI_Status status;
            test_(&entry.second, &is_delivered, &status);
            return is_delivered != 0;
        });
    }

    MPI_Comm world_ = mpi_symbol<MPI_Comm>("ompi_mpi_comm_world");
    MPI_Datatype word_ = mpi_symbol<MPI_Datatype>("ompi_mpi_uint64_t");
    decltype(&MPI_Isend) start_sending_ = mpi_symbol<decltype(&MPI_Isend)>("MPI_Isend");
    decltype(&MPI_Test) test_ = mpi_symbol<decltype(&MPI_Test)>("MPI_Test");
    decltype(&MPI_Iprobe) probe_ = mpi_symbol<decltype(&MPI_Iprobe)>("MPI_Iprobe");
    decltype(&MPI_Get_count) measure_ = mpi_symbol<decltype(&MPI_Get_count)>("MPI_Get_count");
    decltype(&MPI_Recv) receive_ = mpi_symbol<decltype(&MPI_Recv)>("MPI_Recv");
    int rank_ = 0;
    int size_ = 1;
    std::list<std::pair<Message, MPI_Request>>
        outgoing_;  // MPI reads them until they are delivered
};

}  // namespace

std::unique_ptr<Cluster> join_mpi() { return std::make_unique<MpiCluster>(); }

}  // namespace bezzel

#else

std::unique_ptr<bezzel::Cluster> bezzel::join_mpi() {
    throw Error("this program was built without Open MPI; install libopenmpi-dev and build again");
}

#endif
