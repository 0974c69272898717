// Rows dealt over MPI. The first rank keeps the schedule; every rank computes, on all its threads.
//
// A thread of another rank asks for rows and returns them just as a local thread does, so uneven
// rows balance themselves and the result is the same. Each rank's main thread minds the messages
// while other threads compute. It polls and sleeps, since a blocking receive would spin on a core.
//
//     to the first rank:  want(count)   block(taken, finished, failed) text [error]   bye
//     from it:            rows(first, count)   stop
#ifdef KNIGHT_HAVE_MPI

#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <deque>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "cluster.hpp"
#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/version.hpp"
#include "world.hpp"

namespace knight {
namespace {

using namespace knightgraph;
using namespace knightgraph::detail;

enum Tag : int { want_tag, block_tag, bye_tag, rows_tag, stop_tag };

constexpr int first_rank = 0;

struct Message {
    int rank = first_rank;  ///< the other end
    int tag = 0;
    std::array<std::uint64_t, 4> numbers{};
    std::string text{};
};

/// Sleeps ever longer while there is nothing to do.
class Backoff {
public:
    void reset() { pause_ = shortest; }
    void sleep() {
        std::this_thread::sleep_for(pause_);
        pause_ = std::min(2 * pause_, longest);
    }

private:
    static constexpr std::chrono::microseconds shortest{20};
    static constexpr std::chrono::microseconds longest{500};
    std::chrono::microseconds pause_ = shortest;
};

/// Messages that may be sent and polled from any thread.
class Post : public World {
public:
    bool is_first() const { return rank == first_rank; }

    void send(const Message& message) {
        std::string bytes(sizeof message.numbers, '\0');
        std::memcpy(bytes.data(), message.numbers.data(), sizeof message.numbers);
        bytes += message.text;
        if (!std::in_range<int>(bytes.size())) {
            throw LimitError("a row is larger than an MPI message can be; ask for fewer columns");
        }
        const std::scoped_lock lock(mutex_);
        MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, message.rank, message.tag,
                 MPI_COMM_WORLD);
    }

    std::optional<Message> poll(int tag) {
        const std::scoped_lock lock(mutex_);
        int found = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &found, &status);
        if (found == 0) {
            return std::nullopt;
        }
        int count = 0;
        MPI_Get_count(&status, MPI_BYTE, &count);
        Message message{status.MPI_SOURCE, status.MPI_TAG};
        message.text.resize(static_cast<std::size_t>(count));
        MPI_Recv(message.text.data(), count, MPI_BYTE, message.rank, message.tag, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        std::memcpy(message.numbers.data(), message.text.data(), sizeof message.numbers);
        message.text.erase(0, sizeof message.numbers);
        return message;
    }

private:
    std::mutex mutex_;
};

/// The first rank's schedule, as another rank sees it.
class RemoteSchedule final : public RowDealer {
public:
    RemoteSchedule(Post& world, const Sweep& sweep) : world_(world), sweep_(sweep) {}

    std::optional<RowSpan> take(std::uint64_t wanted) override {
        world_.send({first_rank, want_tag, {wanted}});
        for (Backoff backoff; !sweep_.halted(); backoff.sleep()) {
            if (const std::optional<Message> rows = world_.poll(rows_tag)) {
                return RowSpan{rows->numbers[0], rows->numbers[1]};
            }
        }
        return std::nullopt;
    }

    void give(RowSpan taken, Block block) override {
        const std::uint64_t failed = block.error ? 1 : 0;
        world_.send({first_rank,
                     block_tag,
                     {taken.first, taken.count, block.rows.count, failed},
                     block.text + (block.error ? message_of(block.error) : "")});
    }

private:
    Post& world_;
    const Sweep& sweep_;
};

Block block_of(Message& message) {
    Block block{{message.numbers[0], message.numbers[2]}, std::move(message.text)};
    if (message.numbers[3] != 0) {
        // An error's message is one line, and follows the last row.
        const std::size_t end = block.text.rfind('\n') + 1;
        block.error = std::make_exception_ptr(Error(block.text.substr(end)));
        block.text.resize(end);
    }
    return block;
}

void serve(Post& world, const Sweep& sweep, Schedule& schedule) {
    std::deque<Message> wants;
    for (Backoff backoff; !schedule.over();) {
        sweep.control().check();
        std::optional<Message> message = world.poll(MPI_ANY_TAG);
        if (message && message->tag == block_tag) {
            schedule.give({message->numbers[0], message->numbers[1]}, block_of(*message));
        } else if (message) {
            wants.push_back(*message);
        }
        while (!wants.empty()) {
            const std::optional<RowSpan> rows = schedule.try_take(wants.front().numbers[0]);
            if (!rows) {
                break;
            }
            world.send({wants.front().rank, rows_tag, {rows->first, rows->count}});
            wants.pop_front();
        }
        if (message) {
            backoff.reset();
        } else {
            backoff.sleep();
        }
    }
}

/// Stops the other ranks, and discards what they still send.
void dismiss(Post& world) {
    for (int rank = 1; rank < world.size; ++rank) {
        world.send({rank, stop_tag});
    }
    Backoff backoff;
    for (int left = world.size - 1; left > 0;) {
        const std::optional<Message> message = world.poll(MPI_ANY_TAG);
        if (!message) {
            backoff.sleep();
        } else if (message->tag == bye_tag) {
            --left;
        }
    }
}

void coordinate(Post& world, const SweepJob& job, const Sweep& sweep) {
    job.write(sweep, [&](Schedule& schedule) {
        auto computing =
            std::async(std::launch::async, [&] { compute_rows(sweep, job.form, schedule); });
        try {
            serve(world, sweep, schedule);
        } catch (...) {
            schedule.fail(std::current_exception());
        }
        computing.get();
        schedule.rethrow();
    });
}

/// Throws only if this rank cannot go on, and then the launcher ends the job.
void assist(Post& world, const SweepJob& job, const Sweep& sweep) {
    RemoteSchedule schedule(world, sweep);
    auto computing =
        std::async(std::launch::async, [&] { compute_rows(sweep, job.form, schedule); });
    while (!world.poll(stop_tag)) {
        if (computing.wait_for(std::chrono::milliseconds(5)) == std::future_status::ready) {
            computing.get();
            throw Stopped("stopped");
        }
    }
    sweep.halt();
    computing.get();
    while (world.poll(rows_tag)) {
    }
    world.send({first_rank, bye_tag});
}

}  // namespace

void run_on_ranks(const SweepJob& job, std::int64_t ranks) {
    Post world;
    if (world.size != ranks) {
        MPI_Finalize();
        throw InputError(fmt::format(
            "the launcher started {} ranks, but MPI joins {}; use the launcher of the MPI that "
            "knight was built with (or srun --mpi=pmix), or add --no-mpi for separate runs",
            ranks, world.size));
    }
    const unsigned threads =
        std::max(1U, std::thread::hardware_concurrency() / World::ranks_on_this_machine());
    std::optional<Sweep> sweep;
    std::string identity;
    std::exception_ptr error;
    try {
        Recipe recipe = job.recipe();
        unsigned& asked = recipe.options.context.control.threads;
        asked = asked == 0 ? threads : asked;
        sweep.emplace(std::move(recipe));
        identity = fmt::format("{} {}", identity_of(sweep->recipe(), version()),
                               static_cast<int>(job.form));
    } catch (...) {
        error = std::current_exception();
    }
    if (!World::agree(identity)) {
        error = error
                    ? error
                    : std::make_exception_ptr(InputError(
                          "the ranks differ in their command, files, memory or version; give them "
                          "all the same, or add --no-mpi for separate runs"));
    } else if (world.is_first()) {
        try {
            coordinate(world, job, *sweep);
        } catch (...) {
            error = std::current_exception();
        }
        dismiss(world);
    } else {
        assist(world, job, *sweep);
    }
    MPI_Finalize();
    // The first rank speaks for all, so that the user reads each message once.
    if (error && world.is_first()) {
        std::rethrow_exception(error);
    }
}

}  // namespace knight

#endif
