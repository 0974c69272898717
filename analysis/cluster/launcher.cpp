// Knowing a launcher without MPI, whose start-up is slow and opens sockets. A build without MPI
// must know one too: its ranks would each write the whole table, over one another.
#include <cstdlib>

#include "cluster.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

std::optional<std::int64_t> count_in(const char* variable) {
    const char* const text = std::getenv(variable);
    return text != nullptr ? knightgraph::detail::parse_int64(text) : std::nullopt;
}

}  // namespace

std::optional<std::int64_t> launched_ranks() {
    if (const auto open_mpi = count_in("OMPI_COMM_WORLD_SIZE")) {
        return open_mpi;
    }
    // MPICH and its relatives, then srun. Slurm sets these for an interactive shell too, to 1.
    for (const char* variable : {"PMI_SIZE", "MV2_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        if (const auto count = count_in(variable); count && *count > 1) {
            return count;
        }
    }
    return std::nullopt;
}

#ifndef KNIGHT_HAVE_MPI
void run_on_ranks(const SweepJob& /*job*/, std::int64_t /*ranks*/) {
    throw knightgraph::InputError(
        "this knight was built without MPI, so its ranks cannot share a table; install MPI and "
        "build again, or run it without mpirun");
}
#endif

}  // namespace knight
