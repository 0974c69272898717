// A setting is applied as text. One with variables is first spelt out with their values.
#include "knightgraph/claim/detail/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/shape.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t kept_contexts = 256;

/// The one spelling of a setting's name. Throws InputError if there is no such setting.
std::string setting_name(const std::string& typed) {
    std::vector<std::string> names{"wrap",   "shape", "holes",     "seed",
                                   "layers", "up_to", "arithmetic"};
    names.insert(names.end(), walk_option_names().begin(), walk_option_names().end());
    const auto with_dashes = [](std::string name) {
        std::ranges::replace(name, '_', '-');
        return name;
    };
    const auto found = std::ranges::find(names, with_dashes(typed), with_dashes);
    if (found == names.end()) {
        const auto near = nearest_name(with_dashes(typed), names);
        throw InputError(fmt::format("'with' has no setting {}; {}", quote(with_dashes(typed)),
                                     near ? fmt::format("did you mean '{}'?", *near)
                                          : fmt::format("it has {}", fmt::join(names, ", "))));
    }
    return *found;
}

std::int64_t whole_setting(const std::string& name, const std::string& value, std::int64_t least) {
    const auto number = parse_int64(value);
    if (!number || *number < least) {
        throw InputError(fmt::format("{} cannot be {}; give a whole number from {} to 2^63-1", name,
                                     quote(value), least));
    }
    return *number;
}

UpTo parse_up_to(const std::string& value) {
    const std::string word = lower_case(value);
    if (word != "symmetry" && word != "nothing") {
        throw InputError(fmt::format("up_to cannot be {}; give symmetry or nothing", quote(value)));
    }
    return word == "symmetry" ? UpTo::symmetry : UpTo::nothing;
}

void apply(Context& context, const std::string& name, const std::string& value) {
    if (name == "piece") {
        context.piece = parse_piece(value);
    } else if (name == "wrap") {
        context.wrap = parse_wrap(value);
        if (context.board) {
            context.board = context.board->with_wrap(context.wrap);
        }
    } else if (name == "shape") {
        context.shape = value;
    } else if (name == "holes") {
        context.holes = whole_setting(name, value, 0);
    } else if (name == "seed") {
        context.seed = whole_setting(name, value, 0);
    } else if (name == "layers") {
        context.layers = whole_setting(name, value, 1);
    } else if (name == "up_to") {
        context.up_to = parse_up_to(value);
    } else if (name != "arithmetic") {  // which the parser has applied
        context.walk[name] = value;
    }
}

/// The numbers that `spelled` needs: those in the setting, or the variables of a shape.
std::vector<Expr> numbers_of(const Setting& setting) {
    std::vector<Expr> numbers;
    if (setting.name == "shape") {
        for (const std::string& variable : free_variables(setting)) {
            numbers.push_back(make_variable(variable));
        }
        return numbers;
    }
    for (const auto& part : setting.parts) {
        if (part.formula) {
            numbers.push_back(part.formula);
        }
    }
    return numbers;
}

/// The value of the setting as text, where `next()` gives each of its numbers in turn.
template <typename Next>
std::string spelled(const Setting& setting, const Next& next) {
    if (setting.name == "shape" && setting.parts.at(0).formula) {
        std::map<std::string, Expr> values;
        for (const std::string& variable : free_variables(setting)) {
            values[variable] = make_number(next().to_rational());
        }
        return "(" + to_text(substitute(setting.parts[0].formula, values)) + ")";
    }
    std::string text;
    for (const auto& part : setting.parts) {
        text += part.text + (part.formula ? next().to_string() : "");
    }
    return text;
}

/// Refuses at once what no value of a variable could mend.
void require_sense(const Setting& setting) {
    const Setting::Part& first = setting.parts.at(0);
    if (setting.name == "shape" && !first.formula) {
        parse_shape(first.text);
    }
    if (setting.name == "shape" &&
        (contains(first.formula, Op::quantity) || contains(first.formula, Op::function))) {
        throw InputError(
            "a shape cannot call a quantity or a function; write it in column and row");
    }
    if (setting.name == "up_to" && !free_variables(setting).empty()) {
        parse_up_to(to_text(first.formula));
    }
}

}  // namespace

Environment Environment::with(const std::vector<Setting>& settings) const {
    Environment result = *this;
    for (Setting setting : settings) {
        setting.name = setting_name(setting.name);
        require_sense(setting);
        std::erase_if(result.swept, [&](const Setting& old) { return old.name == setting.name; });
        if (!free_variables(setting).empty()) {
            result.swept.push_back(std::move(setting));
            continue;
        }
        const std::vector<Expr> numbers = numbers_of(setting);
        auto next = numbers.begin();
        apply(result.context, setting.name,
              spelled(setting, [&] { return Program(*next++, {}).value({}); }));
    }
    return result;
}

Contexts::Contexts(const Environment& environment, const std::vector<std::string>& variables)
    : fixed_(environment.context), swept_(environment.swept) {
    for (const auto& setting : swept_) {
        if (setting.name != "piece") {
            apply(fixed_, setting.name, "2");
        }
        for (const Expr& number : numbers_of(setting)) {
            formulas_.emplace_back(number, variables);
        }
    }
}

std::shared_ptr<const Context> Contexts::find(Point point) {
    std::vector<std::int64_t> values;
    for (const auto& formula : formulas_) {
        const auto value = formula.value(point).to_int64();
        if (!value) {
            return nullptr;
        }
        values.push_back(*value);
    }
    const std::scoped_lock lock(mutex_);
    if (const auto known = recent_.find(values); known != recent_.end()) {
        return known->second;
    }
    if (recent_.size() >= kept_contexts) {
        recent_.clear();
    }
    return recent_[values] = make(values);
}

std::shared_ptr<const Context> Contexts::make(const std::vector<std::int64_t>& values) const {
    auto context = std::make_shared<Context>(fixed_);
    auto next = values.begin();
    try {
        for (const auto& setting : swept_) {
            apply(*context, setting.name, spelled(setting, [&] { return Value(*next++); }));
        }
    } catch (const InputError&) {
        return nullptr;  // the leap 0,0, or a negative length or number of holes
    }
    return context;
}

}  // namespace knightgraph::detail
