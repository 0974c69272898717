// A sweep written into a folder as a dataset, safely against a kill or a full disk.
//
// Rows go to a journal in a work folder as they finish. When all are there, the table and its
// manifest are written beside the journal and renamed into place, and the work folder is removed.
// So the disk needs room for the table twice, and an older dataset stays whole until the last step.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/dataset/journal.hpp"
#include "knightgraph/dataset/sweep.hpp"

namespace knightgraph::detail {

class DatasetWriter {
public:
    /// Throws InputError if the folder holds other work, unless `replace` lets that go.
    DatasetWriter(std::filesystem::path folder, const Sweep& sweep, bool replace);
    DatasetWriter(const DatasetWriter&) = delete;
    DatasetWriter& operator=(const DatasetWriter&) = delete;
    /// Leaves nothing behind if no row was saved.
    ~DatasetWriter();

    /// Whether the folder already holds this very dataset, intact. If so, only `read` it.
    bool complete() const { return !journal_; }
    /// The rows that an earlier run finished.
    const std::vector<RowSpan>& recovered() const { return journal_->recovered(); }

    /// Thread-safe; takes blocks of RowForm::csv in any order.
    void save(const Block& block) { journal_->append(block); }
    /// Must follow the last row.
    Doubts publish();
    /// The numbers of each row of the finished table.
    void read(const std::function<void(std::span<const Value>)>& row) const;

private:
    bool holds_this_dataset() const;
    void remove_work() const;

    std::filesystem::path folder_;
    std::filesystem::path work_;
    const Sweep& sweep_;
    bool made_folder_ = false;
    std::optional<Journal> journal_;
};

}  // namespace knightgraph::detail
