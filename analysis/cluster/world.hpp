// Starting MPI, and what all ranks can find out together. MPI ends the job on any error of its own.
#pragma once

#include <mpi.h>

#include <array>
#include <exception>
#include <string>

#include "knightgraph/support/error.hpp"

namespace knight {

struct World {
    /// Starts MPI, for calls from any one thread at a time.
    World() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &size);
        if (provided < MPI_THREAD_SERIALIZED) {
            throw knightgraph::InputError(
                "this MPI does not allow threads; use one that does, or --no-mpi");
        }
    }

    /// Collective.
    static unsigned ranks_on_this_machine() {
        MPI_Comm machine = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
        int ranks = 1;
        MPI_Comm_size(machine, &ranks);
        MPI_Comm_free(&machine);
        return static_cast<unsigned>(ranks);
    }

    /// Whether every rank has the same `word`, and it is not empty. Collective.
    static bool agree(const std::string& word) {
        std::array<char, 128> first{};
        word.copy(first.data(), first.size() - 1);
        MPI_Bcast(first.data(), static_cast<int>(first.size()), MPI_CHAR, 0, MPI_COMM_WORLD);
        int same = static_cast<int>(!word.empty() && word == first.data());
        MPI_Allreduce(MPI_IN_PLACE, &same, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
        return same != 0;
    }

    int rank = 0;
    int size = 1;
};

inline std::string message_of(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& thrown) {
        return thrown.what();
    }
}

}  // namespace knight
