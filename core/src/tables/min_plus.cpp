#include "tables/min_plus.hpp"

#include <waysmith/base/hints.hpp>

#include <bit>
#include <cstring>

#if defined(__GNUC__) && defined(__x86_64__)
#define WAYSMITH_PICKS_VECTORS
#include <immintrin.h>
#endif

namespace waysmith {
namespace {

constexpr std::size_t lanes = SparseRow::blockSize;

/// Eight lengths, for any processor. The compiler finds what vector instructions it may.
struct PlainLanes {
    std::array<Length, lanes> values;

    void load(const Length* from) { std::memcpy(values.data(), from, sizeof values); }
    void store(Length* to) const { std::memcpy(to, values.data(), sizeof values); }
    void lower(const Length* offered, Length before) {
        for (std::size_t lane = 0; lane < lanes; ++lane)
            values[lane] = std::min(values[lane], offered[lane] + before);
    }
    [[nodiscard]] bool equals(const Length* others) const {
        return std::memcmp(values.data(), others, sizeof values) == 0;
    }
};

#ifdef WAYSMITH_PICKS_VECTORS
struct Avx2Lanes {
    __m256i values;

    [[gnu::target("avx2")]] void load(const Length* from) {
        values = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    }
    [[gnu::target("avx2")]] void store(Length* to) const {
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), values);
    }
    [[gnu::target("avx2")]] void lower(const Length* offered, Length before) {
        values = _mm256_min_epu32(
            values, _mm256_add_epi32(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(offered)),
                                     _mm256_set1_epi32(static_cast<int>(before))));
    }
    [[nodiscard, gnu::target("avx2")]] bool equals(const Length* others) const {
        const __m256i unlike =
            _mm256_xor_si256(values, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(others)));
        return _mm256_testz_si256(unlike, unlike) != 0;
    }
};
#endif

/// Unrolled, so that an array of blocks stays in registers.
template <std::size_t count, class Visit>
void forEachBlock(const Visit& visit) {
    [&]<std::size_t... block>(std::index_sequence<block...>) {
        (visit(block), ...);
    }(std::make_index_sequence<count>());
}

template <class Lanes, std::size_t blocks>
void relaxStrip(Length* lengths, std::size_t first, std::span<const TableRow> rows) {
    std::array<Lanes, blocks> least; // NOLINT(*-member-init): it is loaded at once.
    forEachBlock<blocks>([&](std::size_t at) { least[at].load(lengths + first + at * lanes); });
    for (const TableRow row : rows) {
        forEachBlock<blocks>(
            [&](std::size_t at) { least[at].lower(row.lengths + first + at * lanes, row.before); });
    }
    forEachBlock<blocks>([&](std::size_t at) { least[at].store(lengths + first + at * lanes); });
}

/// The last strip overlaps the one before it, which changes no minimum.
template <class Lanes, std::size_t blocks>
void relaxStrips(std::span<Length> lengths, std::span<const TableRow> rows) {
    constexpr std::size_t width = blocks * lanes;
    // The processor fetches ahead in only a few rows at once.
    constexpr std::size_t together = 8;
    for (std::size_t row = 0; row < rows.size(); row += together) {
        const auto group = rows.subspan(row, std::min(together, rows.size() - row));
        for (std::size_t first = 0; first < lengths.size(); first += width)
            relaxStrip<Lanes, blocks>(lengths.data(), std::min(first, lengths.size() - width),
                                      group);
    }
}

template <class Lanes>
void relaxWith(std::span<Length> lengths, std::span<const TableRow> rows) {
    if (lengths.size() >= 4 * lanes) {
        relaxStrips<Lanes, 4>(lengths, rows);
    } else if (lengths.size() >= lanes) {
        relaxStrips<Lanes, 1>(lengths, rows);
    } else {
        for (const TableRow row : rows) {
            for (std::size_t index = 0; index < lengths.size(); ++index)
                lengths[index] = std::min(lengths[index], row.lengths[index] + row.before);
        }
    }
}

template <class Lanes>
void relaxSparseWith(std::span<Length> lengths, std::span<const SparseRow> rows) {
    constexpr std::size_t lengthsInWord = SparseRow::blocksInWord * lanes;
    for (const SparseRow row : rows) {
        const Length* next = row.lengths;
        for (std::size_t word = 0; word * lengthsInWord < lengths.size(); ++word) {
            for (Length bits = row.kept[word]; bits != 0; bits &= bits - 1, next += lanes) {
                Length* block =
                    lengths.data() + word * lengthsInWord + std::countr_zero(bits) * lanes;
                Lanes least; // NOLINT(*-member-init): it is loaded at once.
                least.load(block);
                least.lower(next, row.before);
                least.store(block);
            }
        }
    }
}

template <class Lanes>
bool sweepWith(Spread& spread, bool forwards) {
    constexpr std::size_t blocks = Spread::sources / lanes;
    const auto row = static_cast<std::ptrdiff_t>(spread.stride);
    const std::array<std::ptrdiff_t, 8> round{-row - 1, -row,    1 - row, -1,
                                              1,        row - 1, row,     row + 1};
    const std::span<const std::uint32_t> open = spread.open;
    std::uint8_t* const isStale = spread.isStale.data();
    Spread::Lengths* const all = spread.lengths.data();
    const Spread::Entrances* const entrances = spread.entrances.data();
    bool hasDropped = false;
    for (std::size_t turn = 0; turn < open.size(); ++turn) {
        const std::ptrdiff_t cell = open[forwards ? turn : open.size() - 1 - turn];
        if (isStale[cell] == 0) continue;
        isStale[cell] = 0;
        Length* const own = all[cell].data();
        std::array<Lanes, blocks> least; // NOLINT(*-member-init): it is loaded at once.
        forEachBlock<blocks>([&](std::size_t at) { least[at].load(own + at * lanes); });
        forEachBlock<round.size()>([&](std::size_t side) {
            forEachBlock<blocks>([&](std::size_t at) {
                least[at].lower(all[cell + round[side]].data() + at * lanes, entrances[cell][side]);
            });
        });
        std::size_t alike = 0;
        forEachBlock<blocks>([&](std::size_t at) { alike += least[at].equals(own + at * lanes); });
        if (alike == blocks) continue;
        forEachBlock<blocks>([&](std::size_t at) { least[at].store(own + at * lanes); });
        forEachBlock<round.size()>([&](std::size_t side) { isStale[cell + round[side]] = 1; });
        hasDropped = true;
    }
    return hasDropped;
}

template <auto loop, class... Arguments>
WAYSMITH_FLATTEN auto plainly(Arguments... arguments) {
    return loop(arguments...);
}

#ifdef WAYSMITH_PICKS_VECTORS
template <auto loop, class... Arguments>
[[gnu::target("avx2,bmi"), gnu::flatten]] auto withAvx2(Arguments... arguments) {
    return loop(arguments...);
}
#endif

} // namespace

std::span<const MinPlus> minPlusBuilds() {
    static constexpr std::array builds{
        MinPlus{plainly<relaxWith<PlainLanes>>, plainly<relaxSparseWith<PlainLanes>>,
                plainly<sweepWith<PlainLanes>, Spread&>},
#ifdef WAYSMITH_PICKS_VECTORS
        MinPlus{withAvx2<relaxWith<Avx2Lanes>>, withAvx2<relaxSparseWith<Avx2Lanes>>,
                withAvx2<sweepWith<Avx2Lanes>, Spread&>},
#endif
    };
#ifdef WAYSMITH_PICKS_VECTORS
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi"))
        return std::span(builds).first(1);
#endif
    return builds;
}

} // namespace waysmith
