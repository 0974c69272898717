// The page's claims, each with its verdict and the evidence for it.
#pragma once

#include "report/findings.hpp"
#include "report/page_parts.hpp"

namespace knight::page {

/// The first screen: a card for each source, with what it gets wrong.
std::string overview(const Findings& findings);

/// Buttons that show only the claims of one status, in the sections that follow them.
std::string claim_filter(const Findings& findings);

/// A source's section with its claims: the false ones before its body, and the others after it.
Section with_claims(Section section, const ClaimSource& source, const Findings& findings);

}  // namespace knight::page
