// Every exchange opens with the sizes of its parcels. A rank whose work is over, well or badly,
// takes part in one more opening, with no size, and so no other is left waiting for it.
#include "counts.hpp"

#include "cluster.hpp"

#ifdef KNIGHT_HAVE_MPI

#include <fmt/ranges.h>
#include <mpi.h>

#include <algorithm>
#include <mutex>

#include "knightgraph/frontier/ranks.hpp"
#include "knightgraph/support/error.hpp"
#include "world.hpp"

namespace knight {
namespace {

class MpiRanks final : public knightgraph::detail::Ranks {
public:
    explicit MpiRanks(std::string command) : command_(std::move(command)) {}

    std::size_t size() const override { return place().size; }
    std::size_t own() const override { return place().own; }
    std::size_t on_this_machine() const override { return place().on_this_machine; }

    std::vector<Parcel> exchange(std::vector<Parcel> parcels) override {
        if (size() == 1) {
            return parcels;
        }
        std::vector<std::int64_t> sizes(size());
        std::ranges::transform(parcels, sizes.begin(), [](auto& one) { return std::ssize(one); });
        if (is_over_ || !open(sizes)) {
            throw AnotherEnded();
        }
        std::vector<Parcel> received(size());
        std::vector<MPI_Request> requests;
        const auto post = [&](auto start, Parcel& parcel, int rank) {
            constexpr std::size_t most_words = 1 << 26;  // a message's length is an int
            for (std::size_t at = 0; at < parcel.size(); at += most_words) {
                start(&parcel[at], static_cast<int>(std::min(most_words, parcel.size() - at)),
                      MPI_UINT64_T, rank, 0, MPI_COMM_WORLD, &requests.emplace_back());
            }
        };
        for (int rank = 0; rank < std::ssize(sizes); ++rank) {
            received[rank].resize(static_cast<std::size_t>(sizes[rank]));
            post(MPI_Irecv, received[rank], rank);
            post(MPI_Isend, parcels[rank], rank);
        }
        MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
        return received;
    }

    /// Ends MPI. The first rank throws the error of the lowest rank that had one of its own.
    bool conclude(const std::exception_ptr& error) {
        std::string message;
        if (place_.size > 1) {
            std::vector<std::int64_t> sizes(place_.size, -1);
            if (!is_over_) {
                open(sizes);
            }
            message = first_message(error && !is_over_from_outside(error) ? message_of(error) : "");
        }
        if (is_started_) {
            MPI_Finalize();
        }
        if (place_.own == 0 && !message.empty() && (!error || is_over_from_outside(error))) {
            throw knightgraph::Error(message);
        }
        if (place_.own == 0 && error) {
            std::rethrow_exception(error);
        }
        return place_.own == 0;
    }

private:
    struct AnotherEnded : std::runtime_error {
        AnotherEnded()
            : std::runtime_error(
                  "the ranks differ in their files or memory; give them all the same") {}
    };
    struct Place {
        std::size_t size = 1;
        std::size_t own = 0;
        std::size_t on_this_machine = 1;
    };

    const Place& place() const {
        std::call_once(starting_, [this] {
            const World world;
            is_started_ = true;
            if (World::agree(std::to_string(std::hash<std::string>{}(command_)))) {
                place_ = {static_cast<std::size_t>(world.size),
                          static_cast<std::size_t>(world.rank), World::ranks_on_this_machine()};
            }
        });
        return place_;
    }

    /// Exchanges sizes. False if some rank's work is over.
    bool open(std::vector<std::int64_t>& sizes) {
        MPI_Alltoall(MPI_IN_PLACE, 1, MPI_INT64_T, sizes.data(), 1, MPI_INT64_T, MPI_COMM_WORLD);
        is_over_ = std::ranges::min(sizes) < 0;
        return !is_over_;
    }

    static bool is_over_from_outside(const std::exception_ptr& error) {
        return message_of(error) == AnotherEnded().what();
    }

    std::string first_message(std::string own) const {
        int speaker = static_cast<int>(own.empty() ? place_.size - 1 : place_.own);
        MPI_Allreduce(MPI_IN_PLACE, &speaker, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
        auto length = static_cast<int>(own.size());
        MPI_Bcast(&length, 1, MPI_INT, speaker, MPI_COMM_WORLD);
        own.resize(static_cast<std::size_t>(length));
        MPI_Bcast(own.data(), length, MPI_CHAR, speaker, MPI_COMM_WORLD);
        return own;
    }

    std::string command_;
    mutable std::once_flag starting_;
    mutable bool is_started_ = false;
    mutable Place place_;
    bool is_over_ = false;
};

}  // namespace
}  // namespace knight

#endif

namespace knight {

bool share_counts([[maybe_unused]] const std::vector<std::string>& command,
                  const std::function<void(std::shared_ptr<knightgraph::detail::Ranks>)>& work) {
#ifdef KNIGHT_HAVE_MPI
    if (launched_ranks() > 1) {
        const auto ranks = std::make_shared<MpiRanks>(fmt::format("{}", fmt::join(command, "\n")));
        std::exception_ptr error;
        try {
            work(ranks);
        } catch (...) {
            error = std::current_exception();
        }
        return ranks->conclude(error);
    }
#endif
    work(nullptr);
    return true;
}

}  // namespace knight
