#include "knightgraph/formula/detail/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "knightgraph/formula/indices.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph::detail {
namespace {

// clang-format off
constexpr Builtin builtins[] = {
    {"floor", 1, Op::floor}, {"ceil", 1, Op::ceil}, {"ceiling", 1, Op::ceil},
    {"round", 1, Op::round}, {"abs", 1, Op::abs}, {"sign", 1, Op::sign}, {"sgn", 1, Op::sign},
    {"sqrt", 1, Op::sqrt}, {"exp", 1, Op::exp}, {"log", 1, Op::log}, {"ln", 1, Op::log},
    {"sin", 1, Op::sin}, {"cos", 1, Op::cos}, {"tan", 1, Op::tan}, {"factorial", 1, Op::factorial},
    {"mod", 2, Op::modulo}, {"quotient", 2, Op::floor_divide}, {"pow", 2, Op::power, "", "pow"},
    {"power", 2, Op::power}, {"binomial", 2, Op::binomial}, {"binom", 2, Op::binomial},
    {"comb", 2, Op::binomial}, {"choose", 2, Op::binomial}, {"gcd", 2, Op::gcd},
    {"lcm", 2, Op::lcm}, {"min", 2, Op::min}, {"max", 2, Op::max}, {"if", 3, Op::choose},
    {"sum", 2, Op::sum}, {"product", 2, Op::product}, {"prod", 2, Op::product},
    {"coefficient", 3, Op::coefficient}, {"coeff", 3, Op::coefficient},
    {"seriescoefficient", 3, Op::coefficient}, {"pi", 0, Op::pi},
    {"goldenratio", 0, {}, "(1 + sqrt(5))/2"},
    {"isqrt", 1, {}, "floor(sqrt(a))"},
    {"cbrt", 1, {}, "sign(a)*abs(a)^(1/3)"},
    {"log2", 1, {}, "log(a)/log(2)"},
    {"log10", 1, {}, "log(a)/log(10)"},
    {"trunc", 1, {}, "if(a < 0, ceil(a), floor(a))"},
    {"int", 1, {}, "trunc(a)", "int"}, {"long", 1, {}, "trunc(a)", "int"},
    {"double", 1, {}, "1.0*a"}, {"float", 1, {}, "1.0*a"},
    {"floordiv", 2, Op::floor_divide}, {"floormod", 2, Op::modulo},
    {"bitand", 2, Op::bit_and},
    {"bitor", 2, {}, "a + b - (a & b)"},
    {"bitxor", 2, {}, "a + b - 2*(a & b)"},
    {"sinh", 1, {}, "(exp(a) - exp(-a))/2"},
    {"cosh", 1, {}, "(exp(a) + exp(-a))/2"},
    {"tanh", 1, {}, "sinh(a)/cosh(a)"},
    {"true", 0, {}, "0 = 0"}, {"false", 0, {}, "0 = 1"},
    {"count", 2, Op::sum_over}, {"own", 0, Op::own}, {"near", 1, Op::near},
    {"piecewise", 2, Op::choose}, {"linearrecurrence", 3, Op::coefficient},
    {"integerpart", 1, {}, "trunc(a)"},
    {"boole", 1, {}, "if(a, 1, 0)"},
    {"evenq", 1, {}, "a mod 2 = 0"},
    {"oddq", 1, {}, "a mod 2 = 1"},
    {"divisible", 2, {}, "a mod b = 0"}};

constexpr std::string_view keywords[] = {
    "and", "or", "not", "mod", "div", "if", "then", "else", "otherwise", "for", "all", "when",
    "where", "with", "in", "is", "even", "odd", "let"};

/// Longer spellings come first.
constexpr std::pair<std::string_view, std::string_view> long_signs[] = {
    {"<<", "<<"}, {">>", ">>"}, {":=", "="},
    {"...", ".."}, {"..", ".."}, {"**", "^"}, {"//", "//"}, {"==", "="}, {"!=", "!="}, {"<>", "!="},
    {"<=", "<="}, {"=<", "<="}, {">=", ">="}, {"&&", "and"}, {"&=", "="}, {"%", "mod"},
    {"\\\\", "\\\\"}, {"\\{", "\\{"}, {"\\}", "\\}"}};

constexpr std::string_view short_signs = "+-*/^()[]{}|,;:?!=<>_&~";
constexpr std::string_view modules[] = {"math.", "Math.", "np.", "numpy.", "sympy.", "sp.", "std::"};
// clang-format on

bool takes_ranges(const Builtin* function) {
    return function != nullptr &&
           (is_binder(function->op) || function->op == Op::min || function->op == Op::max);
}

/// Cuts text into numbers, signs and words.
class Scanner {
public:
    Scanner(const Source& source, Span span)
        : source_(source), text_(source.text({0, span.end})), at_(span.begin) {}

    std::vector<Token> scan() {
        for (skip_spaces(); at_ < text_.size(); skip_spaces()) {
            if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
                scan_number();
            } else if (is_letter(peek())) {
                scan_word();
            } else {
                scan_sign();
            }
        }
        add(TokenKind::end, "", 0);
        return std::move(tokens_);
    }

private:
    char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    std::size_t run(std::size_t from, bool (*belongs)(char)) const {
        while (belongs(peek(from))) {
            ++from;
        }
        return from;
    }
    void skip_spaces() {
        while (peek() == ' ') {
            ++at_;
        }
    }
    void add(TokenKind kind, std::string_view text, std::size_t length) {
        const bool spaced = at_ > 0 && at_ <= text_.size() && text_[at_ - 1] == ' ';
        tokens_.push_back({kind, std::string(text), at_, spaced});
        at_ += length;
    }

    void scan_number() {
        std::size_t length = run(0, is_digit);
        if (peek(length) == '.' && is_digit(peek(length + 1))) {
            length = run(length + 1, is_digit);
        }
        if (peek(length) == 'e' || peek(length) == 'E') {
            const bool has_sign = peek(length + 1) == '-' || peek(length + 1) == '+';
            const std::size_t digits = length + (has_sign ? 2 : 1);
            if (is_digit(peek(digits))) {
                length = run(digits, is_digit);
            }
        }
        add(TokenKind::number, text_.substr(at_, length), length);
    }

    void scan_word() {
        for (const auto module : modules) {
            if (text_.substr(at_).starts_with(module) && is_letter(peek(module.size()))) {
                at_ += module.size();
            }
        }
        std::size_t length = run(0, is_word_character);
        std::string word(text_.substr(at_, length));
        const std::string stem = word.substr(0, word.find('_'));
        const Builtin* builtin = find_builtin(lower_case(stem));
        const bool has_limits = takes_ranges(builtin) && word == stem + "_" &&
                                peek(length) == '{' &&
                                peek(run(length + 1, is_word_character)) != '}';
        const bool has_subscript = builtin != nullptr && !is_aggregate(builtin->op) &&
                                   (builtin->op == Op::log || is_binder(builtin->op)) &&
                                   !is_letter(peek(stem.size() + 1));
        if (has_limits || has_subscript) {
            word = stem;  // `max_{k=0..n}`, `log_2`
            length = stem.size();
        } else if (word.back() == '_' && (peek(length) == ']' || peek(length) == ',')) {
            word.pop_back();  // Mathematica's `a[n_]`
        } else if (word.back() == '_' && peek(length) == '{') {
            const std::size_t close = run(length + 1, is_word_character);
            if (peek(close) == '}') {
                word += text_.substr(at_ + length + 1, close - length - 1);
                length = close + 1;
            }
        }
        if (peek(length) == '.' && (peek(length + 1) == 'x' || peek(length + 1) == 'y') &&
            !is_word_character(peek(length + 2))) {
            word += text_.substr(at_ + length, 2);
            length += 2;
        }
        add(TokenKind::word, word, length);
    }

    void scan_sign() {
        const std::string_view rest = text_.substr(at_);
        if (rest.starts_with("=>")) {
            source_.fail(at_, "'=>' is read two ways; write '>=', or put a condition after 'for'");
        }
        for (const auto& sign : long_signs) {
            if (rest.starts_with(sign.first)) {
                add(TokenKind::sign, sign.second, sign.first.size());
                return;
            }
        }
        if (peek() == '.' && trim(rest.substr(1)).starts_with("\\end")) {
            ++at_;  // the full stop of a sentence that ends inside `cases`
        } else if (peek() == '\\' && is_letter(peek(1))) {
            scan_command();
        } else if (short_signs.find(peek()) != std::string_view::npos &&
                   (peek() != '~' || (!tokens_.empty() && tokens_.back().is("&")))) {
            add(TokenKind::sign, rest.substr(0, 1), 1);
        } else {
            source_.fail(at_, fmt::format("{} has no meaning in a formula", source_.typed_at(at_)));
        }
    }

    /// In `\frac12`, each character is an argument.
    void scan_command() {
        const std::string_view name = text_.substr(at_, run(1, is_letter));
        add(TokenKind::sign, name, name.size());
        for (int i = 0; i < 2 && (name == "\\frac" || name == "\\binom"); ++i) {
            skip_spaces();
            if (is_digit(peek()) || (is_letter(peek()) && !is_letter(peek(2)))) {
                add(is_digit(peek()) ? TokenKind::number : TokenKind::word, text_.substr(at_, 1),
                    1);
            }
        }
    }

    const Source& source_;
    std::string_view text_;
    std::size_t at_;
    std::vector<Token> tokens_;
};

/// Gives each word its meaning.
class Namer {
public:
    Namer(const Source& source, std::vector<Token> tokens, const Scope& scope,
          const std::vector<std::string>& parameters)
        : source_(source),
          scope_(scope),
          tokens_(std::move(tokens)),
          locals_(parameters.begin(), parameters.end()) {}

    std::vector<Token> name() {
        survey();
        std::vector<Token> named;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            Token token = tokens_[i];
            if (token.kind != TokenKind::word || identify(token, tokens_[i + 1])) {
                token.is_square = squares_.contains(token.text);
                named.push_back(std::move(token));
                continue;
            }
            require_product(token, tokens_[i + 1]);
            for (std::size_t k = 0; k < token.text.size(); ++k) {
                const std::string letter(1, token.text[k]);
                named.push_back({declared(letter).value_or(TokenKind::variable), letter,
                                 token.at + k, token.spaced && k == 0});
            }
        }
        return named;
    }

private:
    /// Marks the brackets that hold lists, and finds the names that sums bind, which are used
    /// before they are declared.
    void survey() {
        survey_squares();
        std::vector<std::pair<std::size_t, bool>> open;  // each bracket, and whether it binds
        for (std::size_t i = 0; i + 1 < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (token.opens()) {
                const std::size_t back = i > 1 && tokens_[i - 1].is("_") ? 2 : 1;
                const Builtin* owner =
                    i > 0 ? find_builtin(lower_case(tokens_[i - back].text)) : nullptr;
                const bool is_iterator =
                    token.is("{") && !open.empty() && open.back().second && tokens_[i - 1].is(",");
                open.emplace_back(i, is_iterator || binds(owner, i));
            } else if (token.closes() && !open.empty()) {
                open.pop_back();
            } else if (token.is(",") && !open.empty()) {
                tokens_[open.back().first].has_comma = true;
            } else if (token.kind == TokenKind::word && token.text.size() == 1) {
                letters_.insert(token.text[0]);
            }
            if (token.kind == TokenKind::word && !open.empty() && open.back().second &&
                declares(tokens_[i - 1], tokens_[i + 1]) && !is_keyword(lower_case(token.text)) &&
                !is_condition_on(i, open.back().first)) {
                locals_.insert(token.text);
            }
        }
    }

    /// The bracket that closes the one at `open`, or the end.
    std::size_t closing(std::size_t open) const {
        int depth = 0;
        for (std::size_t i = open; i + 1 < tokens_.size(); ++i) {
            depth += static_cast<int>(tokens_[i].opens()) - static_cast<int>(tokens_[i].closes());
            if (depth == 0) {
                return i;
            }
        }
        return tokens_.size() - 1;
    }

    /// Whether the function of the bracket at `open` binds names there; `max(a = b, c)` does not.
    bool binds(const Builtin* function, std::size_t open) const {
        if (!takes_ranges(function) || (is_binder(function->op) && !is_aggregate(function->op))) {
            return takes_ranges(function);
        }
        const auto begin = tokens_.begin() + static_cast<std::ptrdiff_t>(open);
        return std::any_of(begin, tokens_.begin() + static_cast<std::ptrdiff_t>(closing(open)),
                           [](const Token& token) { return token.is("..") || token.text == "in"; });
    }

    /// Finds `v in squares(...)` and `(u,v) in edges(...)`, and each `v.x`.
    void survey_squares() {
        for (std::size_t i = 0; i + 1 < tokens_.size(); ++i) {
            Token& token = tokens_[i];
            if (token.kind != TokenKind::word) {
                continue;
            }
            if (const std::size_t dot = token.text.find('.'); dot != std::string::npos) {
                squares_.insert(token.text.substr(0, dot));
                locals_.insert(token.text);
            }
            const std::string name = lower_case(token.text);
            const bool of_two = name == "edges" || name == "pairs";
            const bool of_one = name == "squares" || name == "neighbours" || name == "neighbors";
            if (i < 2 || lower_case(tokens_[i - 1].text) != "in" || !(of_one || of_two) ||
                !tokens_[i + 1].opens() || starts_interval(i + 1)) {
                continue;
            }
            token.kind = TokenKind::range;
            token.text = name == "neighbors" ? "neighbours" : name;
            const std::size_t last = tokens_[i - 2].closes() && i > 2 ? i - 3 : i - 2;
            for (const std::size_t at : {last, of_two && last >= 2 ? last - 2 : last}) {
                if (tokens_[at].kind == TokenKind::word &&
                    !is_keyword(lower_case(tokens_[at].text))) {
                    squares_.insert(tokens_[at].text);
                    locals_.insert(tokens_[at].text);
                }
            }
        }
    }

    /// Whether the call whose bracket is at `open` is only a number, as in `k in edges(3,3)..9`.
    bool starts_interval(std::size_t open) const {
        const Token& next = tokens_[std::min(closing(open) + 1, tokens_.size() - 1)];
        return next.kind == TokenKind::sign && !next.closes() && !next.is(",");
    }

    static bool declares(const Token& before, const Token& after) {
        return ((before.is(",") || before.opens()) && after.is("=")) ||
               (before.is("{") && after.is(",")) ||
               ((before.text == "for" || before.is(",")) && after.text == "in");
    }

    /// Whether the word at `at` is compared, and not bound, as in `count(own = c, c=1..2)`.
    bool is_condition_on(std::size_t at, std::size_t open) const {
        const Builtin* owner =
            open > 0 ? find_builtin(lower_case(tokens_[open - 1].text)) : nullptr;
        return at == open + 1 && owner != nullptr && owner->op != Op::sum &&
               owner->op != Op::product;
    }

    std::optional<TokenKind> declared(const std::string& word) const {
        if (locals_.contains(word)) {
            return TokenKind::variable;
        }
        if (scope_.definitions.contains(word)) {
            return TokenKind::definition;
        }
        if (has(scope_.functions, word)) {
            return TokenKind::function;
        }
        return has(scope_.variables, word) ? std::optional(TokenKind::variable) : std::nullopt;
    }

    /// Whether each letter of the word is a variable somewhere else.
    bool spells_variables(const std::string& word) const {
        return std::all_of(word.begin(), word.end(), [this](char letter) {
            return letters_.contains(letter) || declared(std::string(1, letter));
        });
    }

    /// False for a word that is no single name.
    bool identify(Token& token, const Token& next) const {
        const std::string lower = lower_case(token.text);
        const bool is_list = next.opens() && next.has_comma;
        const auto become = [&token](TokenKind kind, std::string text) {
            token.kind = kind;
            token.text = std::move(text);
            return true;
        };
        if (const auto kind = declared(token.text)) {
            return become(*kind, token.text);
        }
        if (token.text == "C" && is_list) {
            return become(TokenKind::builtin, "binomial");
        }
        if (lower == "ln" && spells_variables(token.text)) {
            if (next.opens()) {
                source_.fail(token.at, "'ln' is read two ways here; write log(...) or l*n*(...)");
            }
            return false;
        }
        if (lower == "own" && spells_variables(token.text)) {
            return false;
        }
        if (lower == "range" && next.is("(")) {
            return become(TokenKind::sign, lower);
        }
        if (is_keyword(lower) && !(is_list && find_builtin(lower) != nullptr)) {
            return become(TokenKind::sign, lower);
        }
        for (const auto& quantity : scope_.quantities) {
            if (quantity == lower || (next.opens() && without_underscores(quantity) == lower)) {
                return become(TokenKind::quantity, quantity);
            }
        }
        if (find_builtin(lower) != nullptr) {
            return become(TokenKind::builtin, lower);
        }
        for (const Index& index : indices_in(scope_)) {
            if (without_underscores(index.name) == without_underscores(lower)) {
                return become(TokenKind::definition, index.name);
            }
        }
        const bool has_subscript = lower.size() > 2 && lower[1] == '_';
        return (lower.size() == 1 || has_subscript) && become(TokenKind::variable, token.text);
    }

    static std::string without_underscores(std::string name) {
        std::erase(name, '_');
        return name;
    }

    std::optional<std::string> nearest(const std::string& word) const {
        std::vector<std::string> names = scope_.quantities;
        names.insert(names.end(), scope_.functions.begin(), scope_.functions.end());
        for (const auto& builtin : builtins) {
            names.emplace_back(builtin.name);
        }
        for (const Index& index : indices_in(scope_)) {
            names.push_back(index.name);
        }
        names.insert(names.end(), std::begin(keywords), std::end(keywords));
        names.insert(names.end(), scope_.variables.begin(), scope_.variables.end());
        for (const auto& definition : scope_.definitions) {
            names.push_back(definition.first);
        }
        std::erase_if(names, [](const std::string& name) { return name.size() < 3; });
        return nearest_name(word, names);
    }

    /// Refuses an unknown word unless it is safe to read as a product of its letters.
    void require_product(const Token& token, const Token& next) const {
        const std::string& word = token.text;
        const bool is_short = word.size() <= 3 && std::all_of(word.begin(), word.end(), is_letter);
        const bool is_called = next.opens() && next.has_comma;
        if (is_short && !is_called && (word.size() == 2 || spells_variables(word))) {
            return;
        }
        if (is_digit(word[1])) {
            source_.fail(token.at,
                         fmt::format("unknown name {}; write {}*{}, {}^{} or {}_{}", quote(word),
                                     word[0], word[1], word[0], word[1], word[0], word[1]));
        }
        if (const auto near = nearest(word)) {
            source_.fail(token.at,
                         fmt::format("unknown name {}; did you mean '{}'?", quote(word), *near));
        }
        if (!is_short || is_called) {
            source_.fail(token.at, fmt::format("unknown name {}; define it with let, give it a "
                                               "range, or write a product with '*'",
                                               quote(word)));
        }
    }

    const Source& source_;
    const Scope& scope_;
    std::vector<Token> tokens_;
    std::set<std::string> locals_;
    std::set<std::string> squares_;
    std::set<char> letters_;
};

}  // namespace

const Builtin* find_builtin(std::string_view name) {
    const auto* found = std::find_if(std::begin(builtins), std::end(builtins),
                                     [name](const Builtin& entry) { return entry.name == name; });
    return found == std::end(builtins) ? nullptr : found;
}

bool is_keyword(std::string_view name) {
    return std::find(std::begin(keywords), std::end(keywords), name) != std::end(keywords);
}

std::vector<Token> tokenize(const Source& source, Span span, const Scope& scope,
                            const std::vector<std::string>& parameters) {
    return Namer(source, Scanner(source, span).scan(), scope, parameters).name();
}

}  // namespace knightgraph::detail
