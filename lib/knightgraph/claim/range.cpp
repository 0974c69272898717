#include "knightgraph/claim/range.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/source.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph {
namespace {

using detail::Source;
using detail::Span;

constexpr std::string_view example = "write a range as n=1..100";

/// `1..9`, `1..9 step 2` or `5`.
Range read_values(const Source& source, Span span) {
    Range range;
    if (const std::size_t step = source.find_word("step", span); step < span.end) {
        range.step = detail::parse_int64(source.text({step + 4, span.end})).value_or(0);
        if (range.step < 1) {
            source.fail(step, "a step is a positive whole number");
        }
        span = source.trimmed({span.begin, step});
    }
    std::vector<Span> ends = source.split(span, '.');
    // Two or three dots leave empty parts between the ends; a lone dot is a decimal point.
    const auto gap = std::find_if(ends.begin(), ends.end(), [](Span end) { return end.empty(); });
    if (gap == ends.end()) {
        const std::string_view text = source.text(span);
        if (text.find_first_not_of("0123456789-: ") == std::string_view::npos &&
            !detail::parse_integer(text)) {
            source.fail(span.begin, example);
        }
        range.first = range.last = std::string(text);
        return range;
    }
    const auto rest = std::find_if(gap, ends.end(), [](Span end) { return !end.empty(); });
    if (gap == ends.begin() || rest == ends.end() || rest - gap > 2) {
        source.fail(gap->begin, fmt::format("a range needs two ends; {}", example));
    }
    range.first = std::string(source.text({span.begin, (gap - 1)->end}));
    range.last = std::string(source.text({rest->begin, span.end}));
    return range;
}

}  // namespace

std::vector<Range> parse_ranges(std::string_view text) {
    const Source source(text);
    std::vector<Range> ranges;
    std::vector<std::string> waiting;  // the `m` of `m,n=3..9`
    for (const Span part : source.split({0, source.text().size()}, ',')) {
        const std::size_t equals = std::min(source.text().find('=', part.begin), part.end);
        waiting.emplace_back(source.text(source.trimmed({part.begin, equals})));
        if (!detail::is_valid_name(waiting.back())) {
            source.fail(part.begin, fmt::format("expected a variable; {}", example));
        }
        if (equals < part.end) {
            Range range = read_values(source, source.trimmed({equals + 1, part.end}));
            for (auto& name : std::exchange(waiting, {})) {
                range.variable = std::move(name);
                ranges.push_back(range);
            }
        }
    }
    if (!waiting.empty()) {
        source.fail(source.text().size(), fmt::format("expected '=' and values; {}", example));
    }
    return ranges;
}

std::string to_string(const std::vector<Range>& ranges) {
    std::string text;
    for (const auto& range : ranges) {
        text += fmt::format("{}{}={}..{}", text.empty() ? "" : ", ", range.variable,
                            range.first.formula, range.last.formula);
        if (range.step != 1) {
            text += fmt::format(" step {}", range.step);
        }
    }
    return text;
}

}  // namespace knightgraph
