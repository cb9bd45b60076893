#include "spatial/index_state.hpp"

namespace waysmith::spatial {
namespace {

/// Work is cut into the same blocks whatever runs it, so the pairs come in the same order.
constexpr std::size_t askersInBlock = mostAskers;
constexpr std::size_t blocksInWave = 64;

/// Keeps those from `first` on that pass the masks and the exact test. Returns how many got the
/// test.
template <int N>
std::size_t keepOverlapping(const IndexState<N>& state, std::vector<BodyPair>& pairs,
                            std::size_t first) {
    std::size_t kept = first;
    std::size_t tested = 0;
    for (const BodyPair found : std::span(pairs).subspan(first)) {
        const BodyPair pair{std::min(found.first, found.second),
                            std::max(found.first, found.second)};
        const auto& a = state.record(pair.first);
        const auto& b = state.record(pair.second);
        if (!shareLayer(a.layers, b.meets) || !shareLayer(b.layers, a.meets)) continue;
        ++tested;
        pairs[kept] = pair;
        const bool touch = a.form == Form::Ball && b.form == Form::Ball
                               ? ballsOverlap(a.centre, b.centre, a.half[0] + b.half[0])
                               : overlap(state.solid(pair.first), state.solid(pair.second));
        kept += touch ? 1 : 0;
    }
    pairs.resize(kept);
    return tested;
}

template <int N>
struct PairPass {
    const IndexState<N>& state;
    const Structure<N>& structure;
    std::span<const Entry<N>> askers;
    bool areOwn = false;
    bool areBallsThatAllMeet = false;

    void runBlock(std::size_t block, PairSearch& search) const {
        const std::size_t offset = block * askersInBlock;
        const std::size_t before = search.pairs.size();
        Candidates found{std::move(search.pairs)};
        const auto some = askers.subspan(offset, std::min(askersInBlock, askers.size() - offset));
        const auto ownOffset = areOwn ? std::optional(offset) : std::nullopt;
        const auto exactly = [this](BodyPair pair) {
            return overlap(state.solid(pair.first), state.solid(pair.second));
        };
        if (!areBallsThatAllMeet || !structure.pairBalls(some, ownOffset, exactly, found)) {
            structure.pairUp(some, ownOffset, found);
            found.exactTests = keepOverlapping(state, found.pairs, before);
        }
        search.pairs = std::move(found.pairs);
        search.tests += found.tests;
        search.candidates += found.exactTests;
    }

    void run(PairSearch& search, Executor* executor) const {
        const std::size_t blocks = (askers.size() + askersInBlock - 1) / askersInBlock;
        std::vector<PairSearch> wave;
        for (std::size_t block = 0; block < blocks && search.pairs.size() <= search.limit;
             ++block) {
            if (executor == nullptr) {
                runBlock(block, search);
                continue;
            }
            if (block % blocksInWave == 0) {
                wave.assign(std::min(blocksInWave, blocks - block), {});
                executor->run(wave.size(),
                              [&](std::size_t index) { runBlock(block + index, wave[index]); });
            }
            const PairSearch& done = wave[block % blocksInWave];
            search.pairs.insert(search.pairs.end(), done.pairs.begin(), done.pairs.end());
            search.tests += done.tests;
            search.candidates += done.candidates;
        }
        search.isCutShort = search.pairs.size() > search.limit;
    }
};

} // namespace

template <int N>
void searchPairs(IndexState<N>& state, PairSearch& search, Executor* executor) {
    search.pairs.clear();
    search = {std::move(search.pairs), search.limit};
    const auto& moving = state.group(Part::Moving);
    std::vector<Entry<N>> scratch;
    std::span<const Entry<N>> askers = moving.entries;
    for (const Part part : {Part::Moving, Part::Fixed}) {
        const auto& other = state.group(part);
        // Bodies that only meet fixed ones are not even sorted.
        if ((moving.meets & other.layers) == 0 || (other.meets & moving.layers) == 0) continue;
        state.update(part);
        if (part == Part::Moving) askers = moving.structure->ordered(scratch);
        const bool allMeet = (moving.commonMeets & other.commonLayers) != 0 &&
                             (other.commonMeets & moving.commonLayers) != 0;
        PairPass<N>{state, *other.structure, askers, part == Part::Moving,
                    allMeet && moving.areBalls && other.areBalls}
            .run(search, executor);
    }
}

template void searchPairs(IndexState<2>&, PairSearch&, Executor*);
template void searchPairs(IndexState<3>&, PairSearch&, Executor*);

} // namespace waysmith::spatial
