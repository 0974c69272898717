#include "knightgraph/algebra/coefficients.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

namespace knightgraph::detail::algebra {
namespace {

/// FLINT cannot be interrupted, and takes some seconds over so many bits.
constexpr double max_kept_bits = 2e9;

}  // namespace

struct Coefficients::Shared {
    Series series{0};
    Recurrence recurrence{};
    std::vector<Rational> initial{};

    std::mutex mutex{};
    std::pair<Polynomial, std::size_t> kept{};  // the first terms, and how many

    std::pair<Polynomial, std::size_t> read() {
        const std::lock_guard lock(mutex);
        return kept;
    }
};

Coefficients::Coefficients(const Series& series) : shared_(std::make_shared<Shared>()) {
    const std::size_t order = std::max(series.bottom().size() - 1, series.top().size());
    shared_->series = series;
    shared_->recurrence.taps = series.bottom().coefficients();
    shared_->recurrence.taps.resize(order + 1);
    shared_->initial = series.first_terms(order);
    shared_->kept = {Polynomial(shared_->initial), order};
}

const Series& Coefficients::series() const { return shared_->series; }

const Recurrence& Coefficients::recurrence() const { return shared_->recurrence; }

// The terms are at most doubled at a time, so that their size is known before they are made.
std::optional<Polynomial> Coefficients::first(std::size_t count, const Control& control) const {
    auto [terms, known] = shared_->read();
    while (known < count) {
        control.check();
        const double growth = static_cast<double>(count) / static_cast<double>(known + 16);
        if (static_cast<double>(count) * (growth * terms.bits() + 64) > max_kept_bits) {
            return std::nullopt;
        }
        known = std::min(2 * known + 16, std::max(count, known + known / 4));
        terms = series().top().over(series().bottom(), known);
        const std::lock_guard lock(shared_->mutex);
        if (known > shared_->kept.second) {
            shared_->kept = {terms, known};
        }
    }
    return terms;
}

Rational Coefficients::at(std::int64_t index, const Control& control) const {
    const auto place = static_cast<std::size_t>(index);
    const bool is_near = place < 2 * shared_->read().second + 16;
    const auto terms = is_near ? first(place + 1, control) : std::nullopt;
    return terms ? (*terms)[place] : recurrence().term(shared_->initial, index, control);
}

}  // namespace knightgraph::detail::algebra
