#include "knightgraph/frontier/detail/checkpoint.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <fstream>

#include "knightgraph/frontier/ranks.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::frontier {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view checkpoint_title = "knightgraph count checkpoint, format ";
constexpr int checkpoint_format = 1;

/// A save waits for a second of work, and another for each so many bytes that it will write, which
/// keeps saving to about a tenth of the time on an ordinary disk.
constexpr double bytes_for_a_second = 3e7;

void add_to_digest(Word& digest, std::span<const Word> words) {
    for (const Word word : words) {
        const Word mixed = digest ^ word;
        digest = std::rotl(hash_words(&mixed, 1), 32) + 1;
    }
}

}  // namespace

Checkpoint::Checkpoint(const Control& control, Word name)
    : control_(control),
      name_(name),
      stem_(fmt::format("{:016x}-{}of{}-", name, control.ranks ? control.ranks->own() + 1 : 1,
                        control.ranks ? control.ranks->size() : 1)) {
    knightgraph::detail::make_directory(control.checkpoint);
}

std::filesystem::path Checkpoint::path(std::size_t taken) const {
    return std::filesystem::path(control_.checkpoint) / fmt::format("{}{}.states", stem_, taken);
}

std::vector<Word> Checkpoint::saved_steps() const {
    std::vector<Word> steps;
    for (const auto& file : std::filesystem::directory_iterator(control_.checkpoint)) {
        const std::string stem = file.path().stem().string();
        if (stem.starts_with(stem_) && file.path().extension() == ".states") {
            if (const auto taken = knightgraph::detail::parse_int64(stem.substr(stem_.size()))) {
                steps.push_back(static_cast<Word>(*taken));
            }
        }
    }
    return steps;
}

std::vector<std::vector<Word>> Checkpoint::gather(const std::vector<Word>& own) const {
    return control_.ranks ? control_.ranks->gather(own) : std::vector<std::vector<Word>>{own};
}

std::size_t Checkpoint::load(Layer& layer, std::size_t steps) {
    using namespace knightgraph::detail;
    const auto saved = gather(saved_steps());
    Word taken = 0;
    for (const Word step : saved[0]) {
        const auto has_it = [step](const auto& list) { return std::ranges::count(list, step) > 0; };
        taken = std::ranges::all_of(saved, has_it) ? std::max(taken, step) : taken;
    }
    if (taken == 0) {
        return 0;
    }
    const auto require = [&](bool holds, std::string_view fault = "is damaged") {
        if (!holds) {
            throw InputError(fmt::format("the checkpoint {} {}; delete it to start again",
                                         quote_path(path(taken)), fault));
        }
    };
    std::ifstream in(path(taken), std::ios::binary);
    std::array<char, 64> line{};
    in.getline(line.data(), line.size());
    require(in && std::string_view(line.data()).starts_with(checkpoint_title));
    require(parse_int64(line.data() + checkpoint_title.size()) == checkpoint_format,
            "is of a later release, which can resume it");

    const std::size_t file_words = std::filesystem::file_size(path(taken)) / sizeof(Word);
    require_memory(static_cast<double>(file_words * sizeof(Word)), "the checkpoint");
    Word digest = 0;
    std::vector<Word> words;
    const auto read = [&](std::size_t count) {
        require(count <= file_words);
        words.resize(count);
        in.read(reinterpret_cast<char*>(words.data()),
                static_cast<std::streamsize>(count * sizeof(Word)));
        require(in.good());
        add_to_digest(digest, words);
        return count > 0 ? words[0] : 0;
    };
    require(read(1) == name_ && read(1) == taken && taken <= steps &&
            read(1) == layer.form.state_words && read(1) == layer.form.sizes);
    layer.form.limbs = read(1);
    const std::size_t buckets = read(1);
    require(layer.form.limbs >= 1 && layer.form.limbs <= taken + 1 && buckets <= file_words);
    layer.buckets = std::vector<Bucket>(buckets);
    for (Bucket& bucket : layer.buckets) {
        read(read(1));
        require(words.size() % layer.form.stride() == 0);
        bucket.append_all(words, layer.form.stride());
    }
    const Word expected = digest;
    require(read(1) == expected);
    return taken;
}

bool Checkpoint::is_due(const Layer& layer) const {
    const std::chrono::duration<double> worked = std::chrono::steady_clock::now() - saved_at_;
    const auto bytes = static_cast<double>(layer.words() * sizeof(Word));
    return gather({worked.count() >= 1 + bytes / bytes_for_a_second ? 1U : 0U})[0][0] != 0;
}

void Checkpoint::save(const Layer& layer, std::size_t taken) {
    knightgraph::detail::write_file(path(taken), [&](std::ostream& out) {
        out << checkpoint_title << checkpoint_format << '\n';
        Word digest = 0;
        const auto write = [&](std::span<const Word> words) {
            add_to_digest(digest, words);
            out.write(reinterpret_cast<const char*>(words.data()),
                      static_cast<std::streamsize>(words.size_bytes()));
        };
        write(std::array<Word, 6>{name_, taken, layer.form.state_words, layer.form.sizes,
                                  layer.form.limbs, layer.buckets.size()});
        for (const Bucket& bucket : layer.buckets) {
            write(std::array<Word, 1>{bucket.words()});
            bucket.for_each_block(write);
        }
        write(std::array{digest});
    });
    gather({});  // waits for the others
    remove_all_but(taken);
    saved_at_ = std::chrono::steady_clock::now();
}

void Checkpoint::remove() const { remove_all_but(~Word{0}); }

void Checkpoint::remove_all_but(Word taken) const {
    for (const Word step : saved_steps()) {
        if (step != taken) {
            std::filesystem::remove(path(step));
        }
    }
}

}  // namespace knightgraph::frontier
