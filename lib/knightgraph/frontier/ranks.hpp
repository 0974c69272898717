// The processes that share one count. The library knows no MPI: the program supplies this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace knightgraph::detail {

class Ranks {
public:
    using Parcel = std::vector<std::uint64_t>;

    virtual ~Ranks() = default;
    virtual std::size_t size() const = 0;
    /// Which of them this is, from 0.
    virtual std::size_t own() const = 0;
    /// How many of them share this machine's memory.
    virtual std::size_t on_this_machine() const = 0;
    /// Sends parcels[r] to rank r, and gives what each rank sent here. Every rank calls it in step.
    /// Throws if another rank has failed.
    virtual std::vector<Parcel> exchange(std::vector<Parcel> parcels) = 0;

    /// Every rank's parcel.
    std::vector<Parcel> gather(const Parcel& parcel) {
        return exchange(std::vector<Parcel>(size(), parcel));
    }
};

}  // namespace knightgraph::detail
