// The saved layer of a count, from which it resumes. docs/methods/frontier.md gives the format.
//
// Each rank has a file of its own in the control's folder. An older save is removed only when every
// rank has written the newer, so that a kill at any moment leaves one that all of them have.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "knightgraph/frontier/detail/layer.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::frontier {

class Checkpoint {
public:
    /// Makes the folder, or throws FileError.
    Checkpoint(const Control& control, Word name);

    /// Replaces the layer by the latest saved one, and gives the steps that it had taken, at most
    /// `steps`; 0 if there is none. Throws InputError for a damaged file.
    std::size_t load(Layer& layer, std::size_t steps);
    /// Whether enough work has been done since the last save to pay for another.
    bool is_due(const Layer& layer) const;
    void save(const Layer& layer, std::size_t taken);
    void remove() const;

private:
    std::filesystem::path path(std::size_t taken) const;
    /// The steps of this rank's files.
    std::vector<Word> saved_steps() const;
    void remove_all_but(Word taken) const;
    /// The words of every rank.
    std::vector<std::vector<Word>> gather(const std::vector<Word>& own) const;

    Control control_;
    Word name_;
    std::string stem_;
    std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
};

}  // namespace knightgraph::frontier
