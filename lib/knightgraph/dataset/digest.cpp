#include "knightgraph/dataset/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <fstream>

#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

void require_success(bool success) {
    if (!success) {
        throw Error("OpenSSL cannot compute SHA-256; check its configuration");
    }
}

}  // namespace

Hasher::Hasher() : state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    require_success(state_ && EVP_DigestInit_ex(state_.get(), EVP_sha256(), nullptr) == 1);
}

void Hasher::add(std::string_view bytes) {
    require_success(EVP_DigestUpdate(state_.get(), bytes.data(), bytes.size()) == 1);
    bytes_ += bytes.size();
}

Digest Hasher::finish() {
    std::array<unsigned char, 32> sum{};
    require_success(EVP_DigestFinal_ex(state_.get(), sum.data(), nullptr) == 1);
    return {bytes_, fmt::format("{:02x}", fmt::join(sum, ""))};
}

Digest digest_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

Digest digest_of_file(const std::filesystem::path& path, const Control& control) {
    std::ifstream in(path, std::ios::binary);
    Hasher hasher;
    std::array<char, 1 << 16> block{};
    while (in.read(block.data(), block.size()) || in.gcount() > 0) {
        control.check();
        hasher.add({block.data(), static_cast<std::size_t>(in.gcount())});
    }
    if (!in.eof()) {
        throw FileError("cannot read " + quote_path(path) + "; check the path and its permissions");
    }
    return hasher.finish();
}

}  // namespace knightgraph::detail
