#include "knightgraph/claim/detail/prove_prose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <numeric>
#include <utility>

#include "knightgraph/claim/prove_explain.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/table_writer.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t max_shown_rows = 48;
/// TeX cannot break a line within brackets that stretch, so a longer formula gets plain ones.
constexpr std::size_t max_unbroken_latex = 60;
/// The characters of a table that fit across a page.
constexpr std::size_t page_characters = 80;

/// Columns of their natural width if they fit, and else of shares of the page.
std::string latex_columns(const proof::Derivation::Table& table, std::size_t rows) {
    std::vector<std::size_t> widths;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        widths.push_back(table.columns[i].size());
        for (std::size_t row = 0; row < rows; ++row) {
            widths[i] = std::max(widths[i], std::min(table.rows[row][i].size(), page_characters));
        }
    }
    const auto total = std::accumulate(widths.begin(), widths.end(), std::size_t{0});
    std::string text;
    for (const std::size_t width : widths) {
        const double share =
            0.88 * static_cast<double>(width + 4) / static_cast<double>(total + 4 * widths.size());
        text +=
            total <= page_characters
                ? "l"
                : fmt::format(">{{\\raggedright\\arraybackslash}}p{{{:.2f}\\linewidth}}", share);
    }
    return text;
}

}  // namespace

std::string ProseWriter::known_formula(std::string text, std::string latex) {
    std::erase(text, '`');
    known_[text] = std::move(latex);
    return text;
}

std::string ProseWriter::escaped(std::string_view text) const {
    if (format_ != ProofFormat::markdown) {
        return format_ == ProofFormat::latex ? escape_latex(text) : escape_markup(text);
    }
    std::string result;
    for (const char c : text) {
        result += std::string_view("\\`*_[]<>|#&$").find(c) == std::string_view::npos ? "" : "\\";
        result += c == '\n' ? ' ' : c;
    }
    return result;
}

std::string ProseWriter::latex_of(const std::string& formula) const {
    std::string latex;
    try {
        latex = known_.contains(formula) ? known_.at(formula)
                                         : to_latex(parse_formula(formula, scope_));
    } catch (const InputError&) {
        return {};
    } catch (const LimitError&) {
        return {};
    }
    if (latex.size() > max_unbroken_latex) {
        boost::replace_all(latex, "\\left(", "(");
        boost::replace_all(latex, "\\right)", ")");
        boost::replace_all(latex, "\\text{ and }", "\\text{ and }\\allowbreak ");
        boost::replace_all(latex, "\\text{ or }", "\\text{ or }\\allowbreak ");
    }
    return latex;
}

std::string ProseWriter::formula(const std::string& text) const {
    if (format_ != ProofFormat::latex) {
        return format_ == ProofFormat::html ? "<code>" + escaped(text) + "</code>"
                                            : "`" + text + "`";
    }
    const std::string latex = latex_of(text);
    return latex.empty() ? "\\texttt{" + escaped(text) + "}" : "$" + latex + "$";
}

std::string ProseWriter::cell(const std::string& text) const {
    const bool is_number = text.find_first_not_of("0123456789") == std::string::npos;
    return is_number || latex_of(text).empty() ? escaped(text) : formula(text);
}

std::string ProseWriter::take_label() {
    const std::string label = escaped(std::exchange(label_, ""));
    if (label.empty() || format_ == ProofFormat::markdown) {
        return label.empty() ? "" : "**" + label + "** ";
    }
    return format_ == ProofFormat::html ? "<b>" + label + "</b> "
                                        : "\\medskip\\textbf{" + label + "} ";
}

void ProseWriter::heading(std::string_view text) {
    const std::string title = escaped(text);
    text_ += format_ == ProofFormat::markdown
                 ? "## " + title
                 : (format_ == ProofFormat::html ? "<h2>" + title + "</h2>"
                                                 : "\\section*{" + title + "}");
    text_ += "\n\n";
}

void ProseWriter::paragraph(std::string_view text) {
    if (text.starts_with("$ ")) {
        const std::string shown(text.substr(2));
        if (format_ == ProofFormat::latex) {
            text_ +=
                "\\begin{center}\\everymath{\\displaystyle}" + formula(shown) + "\\end{center}\n\n";
        } else {
            text_ += format_ == ProofFormat::html
                         ? "<blockquote>" + formula(shown) + "</blockquote>\n"
                         : "    " + shown + "\n\n";
        }
        return;
    }
    std::string line = take_label();
    for (bool is_formula = false; !text.empty(); is_formula = !is_formula) {
        const std::string part(text.substr(0, text.find('`')));
        line += is_formula ? formula(part) : escaped(part);
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    text_ += format_ == ProofFormat::html ? "<p>" + line + "</p>\n" : line + "\n\n";
}

void ProseWriter::table(const proof::Derivation::Table& table) {
    const std::size_t shown = std::min(table.rows.size(), max_shown_rows);
    const auto row_text = [this](std::vector<std::string> cells) {
        std::ranges::transform(cells, cells.begin(),
                               [this](const auto& each) { return cell(each); });
        if (format_ == ProofFormat::html) {
            return fmt::format("<tr><td>{}</td></tr>\n", fmt::join(cells, "</td><td>"));
        }
        // The braces keep a row that starts with a bracket from being read as an option.
        return format_ == ProofFormat::latex ? fmt::format("{{}}{} \\\\\n", fmt::join(cells, " & "))
                                             : fmt::format("| {} |\n", fmt::join(cells, " | "));
    };
    const std::string head = row_text(table.columns);
    std::string body;
    for (std::size_t i = 0; i < shown; ++i) {
        body += row_text(table.rows[i]);
    }
    if (format_ == ProofFormat::html) {
        text_ += "<table>\n<thead>" + head + "</thead>\n" + body + "</table>\n";
    } else if (format_ == ProofFormat::latex) {
        text_ += "\\begin{longtable}{" + latex_columns(table, shown) + "}\n" + head + "\\hline\n" +
                 body + "\\end{longtable}\n\n";
    } else {
        text_ +=
            head + row_text(std::vector<std::string>(table.columns.size(), "---")) + body + "\n";
    }
    if (shown < table.rows.size()) {
        paragraph(fmt::format("These are the first {} of its {} rows.", shown, table.rows.size()));
    }
}

void ProseWriter::end_proof() {
    // The mark joins the last paragraph, if the proof ends with one.
    const bool is_html = format_ == ProofFormat::html;
    const std::string_view ending = is_html ? ".</p>\n" : ".\n\n";
    const std::string mark = format_ == ProofFormat::latex ? "\\hfill$\\square$" : "∎";
    if (text_.ends_with(ending)) {
        text_.insert(text_.size() - ending.size() + 1, " " + mark);
    } else {
        text_ += is_html ? "<p>" + mark + "</p>\n" : mark + "\n\n";
    }
}

std::string proof_document(const std::string& proofs, ProofFormat format) {
    if (format == ProofFormat::latex) {
        return "\\documentclass{article}\n\\usepackage[margin=25mm]{geometry}\n\\usepackage{"
               "amsmath,amssymb,array,longtable}\n"
               "\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{1ex}\n\\renewcommand{"
               "\\arraystretch}{1.3}\n\\setcounter{LTchunksize}{100}\n\\sloppy\n\\begin{document}"
               "\n\n" +
               proofs + "\\end{document}\n";
    }
    if (format == ProofFormat::html) {
        return "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta "
               "name=\"viewport\" content=\"width=device-width\">\n<title>Proof</title>\n"
               "<style>body{max-width:48em;margin:auto;padding:1em;line-height:1.5;overflow-wrap:"
               "anywhere}td{padding:0 .8em}thead{font-weight:bold}</style>\n" +
               proofs + "</html>\n";
    }
    return proofs.substr(0, proofs.size() - (proofs.ends_with("\n\n") ? 1 : 0));
}

}  // namespace knightgraph::detail
