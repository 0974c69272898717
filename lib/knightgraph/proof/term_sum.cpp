#include "knightgraph/proof/term_sum.hpp"

#include <algorithm>
#include <optional>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/sign.hpp"

namespace knightgraph::detail::proof {

std::size_t TermSum::number_of(Question question) {
    const auto [place, is_new] = numbers_.try_emplace(question, questions_.size());
    if (is_new) {
        questions_.push_back(std::move(question));
    }
    return place->second;
}

void TermSum::add(const Polynomial& value, const std::vector<Linear>& bounds,
                  const std::vector<Congruence>& congruences) {
    Answers answers;
    const auto require = [&](const Linear& bound) {
        const bool flipped = !bound.is_constant() && bound.leading() < 0;
        answers.emplace_back(number_of({0, tightened(flipped ? opposite(bound) : bound)}),
                             flipped ? 0 : 1);
    };
    for (const Linear& bound : bounds) {
        require(bound);
    }
    for (const auto& [form, modulus] : congruences) {
        if (modulus == 0) {
            require(form);
            require(-form);
        } else if (modulus != 1) {
            answers.emplace_back(number_of({modulus, {form.slopes, 0}}),
                                 floor_mod(-form.constant, modulus));
        }
    }
    std::sort(answers.begin(), answers.end());
    const auto place = terms_.try_emplace(std::move(answers)).first;
    place->second += value;
    if (place->second.is_zero()) {
        terms_.erase(place);
    }
}

Rational TermSum::at(std::span<const Integer> point) const {
    Vector given;
    for (const auto& [modulus, form] : questions_) {
        const Integer value = form.at(point);
        given.push_back(modulus == 0 ? Integer(value >= 0 ? 1 : 0) : floor_mod(value, modulus));
    }
    Rational total;
    for (const auto& [answers, value] : terms_) {
        if (std::all_of(answers.begin(), answers.end(),
                        [&given](const auto& each) { return given[each.first] == each.second; })) {
            total += value.at(point);
        }
    }
    return total;
}

/// Asks the questions in order, signs before residues, and skips those that no live term needs.
class TermSum::Expansion {
public:
    Expansion(const TermSum& sum, std::span<const Polynomial> arguments)
        : sum_(sum), arguments_(arguments) {}

    Cases run(const Region& region) {
        Branch whole{region, {}, 0};
        for (const auto& term : sum_.terms_) {
            whole.live.push_back(&term);
        }
        open_.push_back(std::move(whole));
        while (!open_.empty()) {
            Branch next = std::move(open_.back());
            open_.pop_back();
            advance(next);
        }
        return std::move(cases_);
    }

private:
    using Term = std::pair<const Answers, Polynomial>;
    struct Branch {
        Region region;
        std::vector<const Term*> live;
        std::size_t asked = 0;  // the questions of lower rank are answered
    };

    std::size_t rank_of(std::size_t question) const {
        return question + (sum_.questions_[question].first == 0 ? 0 : sum_.questions_.size());
    }

    std::optional<std::size_t> next_question(const Branch& at) const {
        std::optional<std::size_t> best;
        for (const Term* term : at.live) {
            for (const auto& answer : term->first) {
                const std::size_t rank = rank_of(answer.first);
                if (rank >= at.asked && (!best || rank < rank_of(*best))) {
                    best = answer.first;
                }
            }
        }
        return best;
    }

    Cases ask(std::size_t question, const Region& region) {
        const Integer& modulus = sum_.questions_[question].first;
        const auto [place, is_new] = composed_.try_emplace(question);
        if (is_new) {
            place->second = Polynomial(sum_.questions_[question].second).with(arguments_);
        }
        if (modulus == 0) {
            return is_nonnegative(place->second, region);
        }
        return then(fractional_part(place->second * ratio(1, modulus), region),
                    [&modulus](const Case& c) { return known(c.region, c.value * modulus); });
    }

    void advance(const Branch& at) {
        const auto question = next_question(at);
        if (!question) {
            Polynomial total;
            for (const Term* term : at.live) {
                total += term->second;
            }
            append(cases_, known(at.region, total.with(arguments_)));
            return;
        }
        append(cases_, then(ask(*question, at.region), [&](const Case& c) {
                   const Integer given = numerator(c.value.constant());
                   const auto disagrees = [&](const auto& answer) {
                       return answer.first == *question && answer.second != given;
                   };
                   Branch next{c.region, {}, rank_of(*question) + 1};
                   for (const Term* term : at.live) {
                       if (std::none_of(term->first.begin(), term->first.end(), disagrees)) {
                           next.live.push_back(term);
                       }
                   }
                   open_.push_back(std::move(next));
                   return Cases();
               }));
    }

    const TermSum& sum_;
    std::span<const Polynomial> arguments_;
    std::map<std::size_t, Polynomial> composed_;
    std::vector<Branch> open_;
    Cases cases_;
};

Cases TermSum::expand(std::span<const Polynomial> arguments, const Region& region) const {
    std::vector<Polynomial> reduced;
    Vector point;
    for (const Polynomial& argument : arguments) {
        reduced.push_back(region.lattice().reduced(argument));
        if (reduced.back().is_constant()) {
            point.push_back(numerator(reduced.back().constant()));
        }
    }
    if (point.size() == arguments.size()) {
        return known(region, at(point));
    }
    return Expansion(*this, reduced).run(region);
}

}  // namespace knightgraph::detail::proof
