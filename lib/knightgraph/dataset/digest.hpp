// SHA-256, by OpenSSL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "knightgraph/support/control.hpp"

struct evp_md_ctx_st;

namespace knightgraph::detail {

struct Digest {
    std::uint64_t bytes = 0;
    std::string sha256;  ///< 64 hexadecimal digits in lower case

    friend bool operator==(const Digest&, const Digest&) = default;
};

class Hasher {
public:
    Hasher();
    void add(std::string_view bytes);
    /// May be called once.
    Digest finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> state_;
    std::uint64_t bytes_ = 0;
};

Digest digest_of(std::string_view bytes);
/// Throws FileError.
Digest digest_of_file(const std::filesystem::path& path, const Control& control);

}  // namespace knightgraph::detail
