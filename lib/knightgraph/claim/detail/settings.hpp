// The settings after `with`, and the context that they make at each point of a range.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

/// The context at each point. Neighbouring points share one, so the last few are kept.
class Contexts {
public:
    Contexts(const Environment& environment, const std::vector<std::string>& variables);

    /// What all points have in common. A swept setting has some value here, so that a quantity
    /// that does not take it can refuse it at once.
    const Context& fixed() const { return fixed_; }

    /// `use(context)`, or a blank result where the settings make no sense.
    template <typename Use>
    auto at(Point point, const Use& use) -> decltype(use(fixed())) {
        if (swept_.empty()) {
            return use(fixed_);
        }
        const auto context = find(point);
        return context ? use(*context) : decltype(use(fixed_)){};
    }

private:
    std::shared_ptr<const Context> find(Point point);
    std::shared_ptr<const Context> make(const std::vector<std::int64_t>& values) const;

    Context fixed_;
    std::vector<Setting> swept_;
    std::vector<Program> formulas_;  // of the numbers in those settings, in order
    std::mutex mutex_;
    std::map<std::vector<std::int64_t>, std::shared_ptr<const Context>> recent_;
};

}  // namespace knightgraph::detail
