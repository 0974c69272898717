// One count under way: its present layer, and the threads, ranks and checkpoints that carry it from
// stage to stage. It knows no graph, only steps.
//
// Among several ranks, bucket b belongs to rank b modulo their number, and every method is called
// by all of them in step.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/frontier/detail/checkpoint.hpp"
#include "knightgraph/frontier/detail/entries.hpp"
#include "knightgraph/frontier/detail/stages.hpp"

namespace knightgraph::frontier {

/// A control for work that each rank does by itself, and that is not worth saving.
Control alone(Control control);

/// The number with these limbs, lowest first.
Integer integer_of(std::span<const Word> limbs);

/// The sum of a number over the control's ranks.
Integer sum_over_ranks(const Integer& own, const Control& control);

/// The cost, to one of the control's ranks, of so many steps with entries of so many words.
Cost cost_of(const Forecast& states, std::size_t steps, double words, const Control& control);

class Run {
public:
    /// Starts from the state of zeros, or from the control's checkpoint of that `name`, which must
    /// tell these `steps` from any others.
    Run(const Stages& stages, Semiring semiring, const std::function<Word()>& name,
        std::size_t steps, const Control& control);

    /// Replaces each state by the `kept` bits of its successors. Does nothing for the steps that a
    /// checkpoint had already taken.
    void advance(const Step& step, const State& kept);
    /// Deals the entries into buckets anew, so that those of one `group` lie in one bucket.
    void regroup(const std::function<Word(const State&)>& group, std::size_t buckets);
    /// Removes the checkpoint, once the count has its result.
    void finish() const;

    /// This rank's share.
    const Layer& layer() const { return layer_; }
    /// The entries of all ranks.
    std::size_t size() const { return size_; }
    /// Enough buckets for a layer like this one.
    std::size_t buckets_wanted() const;

private:
    struct Worker {
        std::vector<Bucket> dealt;
        Successors successors;
        Merger merger;
    };
    using Deal = std::function<void(std::span<const Word> entries, Worker& worker)>;

    /// Makes the next layer from what `deal` gives for each block of this one.
    void turn(const Deal& deal, EntryForm form, std::size_t buckets, bool merges);
    void send_to_owners(std::size_t stride);
    void collect(Layer& next, bool merges);
    void require_room() const;
    bool may_outgrow_limbs() const;
    /// Learns the size of the layer, and settles with the other ranks what to do about it.
    void take_stock();

    Semiring semiring_;
    Word most_ways_;
    Control control_;
    std::size_t steps_;
    std::size_t taken_ = 0;
    std::size_t resumed_at_ = 0;
    std::optional<Checkpoint> checkpoint_;
    Layer layer_;
    std::size_t size_ = 1;
    bool must_widen_ = false;
    std::vector<Worker> workers_;
};

/// A name for a Run that passes these vertices.
Word name_of(const CompactGraph& graph, std::span<const std::uint32_t> order, const Family& family,
             const Semiring& semiring = {});

}  // namespace knightgraph::frontier
