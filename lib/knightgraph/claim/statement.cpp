#include "knightgraph/claim/statement.hpp"

#include <algorithm>

#include "knightgraph/formula/printer.hpp"

namespace knightgraph::detail {

std::vector<Setting> settings_of(const Claim& claim, const Environment& environment) {
    std::vector<Setting> settings = claim.settings;
    const auto add = [&settings](const Setting& setting) {
        if (std::ranges::find(settings, setting.name, &Setting::name) == settings.end()) {
            settings.push_back(setting);
        }
    };
    std::ranges::for_each(environment.swept, add);
    const Context& context = environment.context;
    if (!context.piece.is_knight()) {
        add(parse_setting("piece", context.piece.name()));
    }
    if (context.wrap != Wrap::none) {
        add(parse_setting("wrap", to_string(context.wrap)));
    }
    if (context.layers != 1) {
        add(parse_setting("layers", std::to_string(context.layers)));
    }
    if (!context.shape.empty()) {
        add(parse_setting("shape", context.shape));
    }
    if (context.holes != 0) {
        add(parse_setting("holes", std::to_string(context.holes)));
    }
    if (context.seed != 0) {
        add(parse_setting("seed", std::to_string(context.seed)));
    }
    if (context.up_to == UpTo::symmetry) {
        add(parse_setting("up_to", "symmetry"));
    }
    for (const auto& [name, value] : context.walk) {
        add(parse_setting(name, value));
    }
    return settings;
}

std::string statement_of(const Claim& claim, const Environment& environment,
                         const Expr& condition) {
    const Claim& written = claim.written ? *claim.written : claim;
    return to_text(Claim{written.relation, make_and(written.domain, condition),
                         settings_of(claim, environment)});
}

}  // namespace knightgraph::detail
