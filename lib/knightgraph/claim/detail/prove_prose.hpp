// Paragraphs, formulas and tables as Markdown, LaTeX or HTML.
#pragma once

#include <map>
#include <string>

#include "knightgraph/claim/prove.hpp"
#include "knightgraph/formula/parser.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail {

class ProseWriter {
public:
    /// The scope has the names that formulas may use. It is needed to set them in LaTeX.
    ProseWriter(ProofFormat format, Scope scope) : format_(format), scope_(std::move(scope)) {}

    /// Returns the text, which LaTeX will set as given rather than by reading it.
    std::string known_formula(std::string text, std::string latex);

    void heading(std::string_view text);
    /// The next paragraph opens with this in bold.
    void label(std::string text) { label_ = std::move(text); }
    /// Formulas stand between backticks. After `$ `, all is one displayed formula.
    void paragraph(std::string_view text);
    void table(const proof::Derivation::Table& table);
    void end_proof();

    const std::string& text() const { return text_; }

private:
    std::string escaped(std::string_view text) const;
    /// Empty if it is no formula.
    std::string latex_of(const std::string& formula) const;
    std::string formula(const std::string& text) const;
    std::string cell(const std::string& text) const;
    std::string take_label();

    ProofFormat format_;
    Scope scope_;
    std::map<std::string, std::string> known_;
    std::string label_;
    std::string text_;
};

}  // namespace knightgraph::detail
