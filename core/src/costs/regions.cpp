#include "costs/regions.hpp"

#include <bit>
#include <numeric>

namespace waysmith {
namespace {

/// Union-find in which the lowest member stands for its set.
template <class Id>
Id rootOf(std::span<Id> parents, Id member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

template <class Id>
Id unite(std::span<Id> parents, Id a, Id b) {
    a = rootOf(parents, a);
    b = rootOf(parents, b);
    return parents[std::max(a, b)] = std::min(a, b);
}

/// The moves to and from cells earlier in reading order, which name every joined pair once.
class BackwardMoves {
public:
    explicit BackwardMoves(const Grid& grid) : layout_(grid.layout), compass_(grid.layout) {
        // Under the other rules, a diagonal joins only cells that straight steps join already.
        const bool squeezes = grid.diagonals == Diagonals::Always;
        const std::size_t count =
            directionCount(grid.layout, squeezes ? Diagonals::Always : Diagonals::Never);
        for (std::size_t parity = 0; parity < 2; ++parity) {
            for (std::size_t direction = 0; direction < count; ++direction) {
                const Cell step = stepsFor(layout_, parity)[direction];
                if (step.y < 0 || (step.y == 0 && step.x < 0)) masks_[parity] |= 1U << direction;
            }
        }
    }

    template <class Visit>
    void forEach(const CostView& map, Cell cell, Visit visit) const {
        const std::size_t parity = parityOf(layout_, cell);
        unsigned joined = map.moves[map.indexOf(cell)];
        if (map.mayHaveOneWayMoves()) joined |= arrivals(map, cell);
        for (unsigned left = joined & masks_[parity]; left != 0; left &= left - 1) {
            visit(compass_.beyond(cell, std::countr_zero(left)));
        }
    }

private:
    /// Without ledges, these are the cell's own moves.
    [[nodiscard]] unsigned arrivals(const CostView& map, Cell cell) const {
        unsigned found = 0;
        for (unsigned left = masks_[parityOf(layout_, cell)] & ~map.moves[map.indexOf(cell)];
             left != 0; left &= left - 1) {
            const auto direction = static_cast<Direction>(std::countr_zero(left));
            const Cell other = compass_.beyond(cell, direction);
            if (map.grid.contains(other) && map.allows(other, compass_.opposite(direction)))
                found |= 1U << direction;
        }
        return found;
    }

    Layout layout_;
    Compass compass_;
    std::array<unsigned, 2> masks_{};
};

constexpr std::size_t cellsInChunk = std::size_t{chunkSide} * chunkSide;
constexpr int valuesOfByte = 256;

constexpr auto offsetInChunk = Tiling<chunkSide>::offsetOf;

/// One byte of each number. None if the numbers, all below `limit`, are too small to have it.
std::vector<std::uint8_t> bytesWorth(int unit, std::span<const std::uint16_t> numbers, int limit) {
    std::vector<std::uint8_t> bytes(limit > unit ? numbers.size() : 0);
    for (std::size_t index = 0; index < bytes.size(); ++index)
        bytes[index] = static_cast<std::uint8_t>(numbers[index] / unit);
    return bytes;
}

bool isAllPassable(const CostView& map, CellRect area) {
    for (int y = area.top; y < area.bottom; ++y) {
        const auto row = map.factors.subspan(map.indexOf({area.left, y}), area.width());
        if (std::ranges::min(row) <= 0) return false;
    }
    return true;
}

using ChunkLabels = std::array<std::uint16_t, cellsInChunk>;

/// Numbers what is joined within an area of one chunk, and returns how many such pieces there are.
std::uint16_t labelArea(const CostView& map, CellRect area, ChunkLabels& labels) {
    using Label = ChunkLabels::value_type;
    const BackwardMoves backward(map.grid);
    ChunkLabels parents; // NOLINT(*-member-init): each is written before it is read.
    parents[0] = 0;
    Label labelCount = 0;
    forEachCell(area, [&](Cell cell) {
        labels[offsetInChunk(cell)] = 0;
        if (map.factors[map.indexOf(cell)] <= 0) return;
        Label own = labelCount;
        backward.forEach(map, cell, [&](Cell earlier) {
            if (!area.contains(earlier)) return;
            const Label other = labels[offsetInChunk(earlier)];
            own = own == labelCount || own == other ? other : unite<Label>(parents, own, other);
        });
        if (own == labelCount) parents[labelCount++] = own;
        labels[offsetInChunk(cell)] = own;
    });

    // A parent is never above its child, so one pass numbers the pieces.
    Label pieceCount = 0;
    for (Label each = 0; each < labelCount; ++each) {
        WAYSMITH_ASSERT(parents[each] <= each);
        parents[each] = parents[each] == each ? pieceCount++ : parents[parents[each]];
    }
    forEachCell(area, [&](Cell cell) {
        labels[offsetInChunk(cell)] = parents[labels[offsetInChunk(cell)]];
    });
    return pieceCount;
}

bool hasLinkIn(const CostField& field, CellRect area) {
    const CostView map = field.view();
    for (const LinkTable* table : {&field.links(), &field.reversedLinks()}) {
        for (auto link = std::ranges::lower_bound(table->all(), map.indexOf({0, area.top}), {},
                                                  &LinkEdge::from);
             link != table->all().end() && map.cellOf(link->from).y < area.bottom; ++link) {
            if (area.contains(map.cellOf(link->from))) return true;
        }
    }
    return false;
}

} // namespace

Regions::Regions(const Grid& grid) : tiling_(grid.bounds()), chunks_(tiling_.count()) {}

void Regions::repair(const CostField& field, std::span<const CellRect> areas, bool hasOtherLinks) {
    if (!hasOtherLinks && (areas.empty() || (areas.size() == 1 && relabelCells(field, areas[0]))))
        return;
    const CostView map = field.view();
    const std::vector<std::size_t> edited = tiling_.touching(areas);
    std::vector<CellRect> bounds;
    std::ranges::transform(edited, std::back_inserter(bounds),
                           [&](std::size_t chunk) { return tiling_.boundsOf(chunk); });
    std::vector<std::size_t> block;
    std::ranges::set_difference(tiling_.touching(bounds, 1), edited, std::back_inserter(block));
    block.insert(block.end(), edited.begin(), edited.end());

    constexpr std::size_t mostJoinedLocally = 8;
    const bool isLocal =
        !hasOtherLinks && edited.size() <= mostJoinedLocally &&
        unusedRegion_ < std::numeric_limits<std::uint32_t>::max() / 2 &&
        std::ranges::none_of(bounds, [&](CellRect area) { return hasLinkIn(field, area); });
    const std::vector<std::uint32_t> before =
        isLocal ? groupsIn(block) : std::vector<std::uint32_t>();
    for (const std::size_t chunk : edited)
        label(map, chunk);
    for (const std::size_t chunk : block) {
        // No seam leads down.
        if (tiling_.boundsOf(chunk).bottom > bounds.front().top) findSeams(map, chunk);
    }
    if (!isLocal || !joinLocally(block, edited.size(), before)) joinAll(map, field.links().all());
}

bool Regions::relabelCells(const CostField& field, CellRect area) {
    constexpr int widest = 12;
    constexpr int detour = 3;
    const CellRect rim = area.grown(1);
    if (area.width() > widest || area.height() > widest || rim.clippedTo(tiling_.bounds()) != rim)
        return false;
    const std::size_t index = tiling_.tileOf({area.left, area.top});
    if (rim.clippedTo(tiling_.boundsOf(index)) != rim || hasLinkIn(field, area)) return false;
    const CostView map = field.view();
    ChunkLabels labels; // NOLINT(*-member-init): likewise.
    labelArea(map, rim.grown(detour).clippedTo(tiling_.boundsOf(index)), labels);

    // Each way through the area passes its rim, so pieces stand if they and the labels pair off
    // there.
    std::vector<std::pair<std::uint16_t, Piece>> pairs;
    bool pairOff = true;
    forEachCell(rim, [&](Cell cell) {
        if (area.contains(cell) || map.factorAt(cell) <= 0) return;
        const std::pair own(labels[offsetInChunk(cell)], pieceAt(cell));
        const auto known = std::ranges::find_if(pairs, [&](const auto& other) {
            return other.first == own.first || other.second == own.second;
        });
        pairOff = pairOff && (known == pairs.end() || *known == own);
        if (known == pairs.end()) pairs.push_back(own);
    });
    const auto pairOf = [&](Cell cell) {
        return std::ranges::find(pairs, labels[offsetInChunk(cell)],
                                 &std::pair<std::uint16_t, Piece>::first);
    };
    forEachCell(area, [&](Cell cell) {
        pairOff = pairOff && (map.factorAt(cell) <= 0 || pairOf(cell) != pairs.end());
    });
    if (!pairOff) return false;
    Chunk& chunk = chunks_[index];
    forEachCell(area, [&](Cell cell) {
        const Piece piece = map.factorAt(cell) > 0 ? pairOf(cell)->second : Piece{0};
        if (!chunk.lowBytes.empty())
            chunk.lowBytes[offsetInChunk(cell)] = static_cast<std::uint8_t>(piece);
        if (!chunk.highBytes.empty())
            chunk.highBytes[offsetInChunk(cell)] = static_cast<std::uint8_t>(piece / valuesOfByte);
    });
    return true;
}

Regions::Piece Regions::pieceAt(Cell cell) const {
    WAYSMITH_ASSERT(tiling_.bounds().contains(cell));
    const Chunk& chunk = chunks_[tiling_.tileOf(cell)];
    if (chunk.lowBytes.empty()) return 0;
    const std::size_t offset = offsetInChunk(cell);
    const int high = chunk.highBytes.empty() ? 0 : chunk.highBytes[offset];
    return static_cast<Piece>(high * valuesOfByte + chunk.lowBytes[offset]);
}

void Regions::label(const CostView& map, std::size_t chunk) {
    const CellRect area = tiling_.boundsOf(chunk);
    Chunk& result = chunks_[chunk] = {};
    result.regions.resize(1);
    if (!map.mayHaveOneWayMoves() && isAllPassable(map, area)) return;
    ChunkLabels labels{};
    const Piece pieceCount = labelArea(map, area, labels);
    result.regions.resize(pieceCount);
    result.lowBytes = bytesWorth(1, labels, pieceCount);
    result.highBytes = bytesWorth(valuesOfByte, labels, pieceCount);
}

void Regions::findSeams(const CostView& map, std::size_t chunk) {
    const CellRect area = tiling_.boundsOf(chunk);
    const BackwardMoves backward(map.grid);
    std::vector<Seam> seams;
    const auto addSeamsOf = [&](Cell cell) {
        backward.forEach(map, cell, [&](Cell other) {
            if (area.contains(other)) return;
            const Seam seam{static_cast<std::uint32_t>(tiling_.tileOf(other)), pieceAt(other),
                            pieceAt(cell)};
            if (seams.empty() || seams.back() != seam) seams.push_back(seam);
        });
    };
    for (int x = area.left; x < area.right; ++x)
        addSeamsOf({x, area.top});
    for (const int x : {area.left, area.right - 1}) {
        for (int y = area.top + 1; y < area.bottom; ++y)
            addSeamsOf({x, y});
    }
    std::sort(seams.begin(), seams.end());
    chunks_[chunk].seams.assign(seams.begin(), std::unique(seams.begin(), seams.end()));
}

std::vector<std::uint32_t> Regions::groupsIn(std::span<const std::size_t> block) const {
    std::vector<std::uint32_t> firsts{0};
    for (const std::size_t chunk : block)
        firsts.push_back(firsts.back() + static_cast<std::uint32_t>(chunks_[chunk].regions.size()));
    std::vector<std::uint32_t> groups(firsts.back());
    std::iota(groups.begin(), groups.end(), 0U);
    for (std::size_t place = 0; place < block.size(); ++place) {
        for (const Seam seam : chunks_[block[place]].seams) {
            const auto other = std::ranges::find(block, seam.otherChunk);
            if (other != block.end())
                unite<std::uint32_t>(groups, firsts[place] + seam.piece,
                                     firsts[other - block.begin()] + seam.otherPiece);
        }
    }
    for (std::uint32_t& parent : groups)
        parent = groups[parent];
    return groups;
}

bool Regions::joinLocally(std::span<const std::size_t> block, std::size_t edited,
                          std::span<const std::uint32_t> before) {
    const std::vector<std::uint32_t> groups = groupsIn(block);
    std::vector<std::uint32_t> regions;
    for (const std::size_t chunk : block.first(block.size() - edited))
        regions.insert(regions.end(), chunks_[chunk].regions.begin(), chunks_[chunk].regions.end());
    if (!std::ranges::equal(before.first(regions.size()), std::span(groups).first(regions.size())))
        return false;
    for (const std::size_t chunk : block.last(edited)) {
        for (std::uint32_t& region : chunks_[chunk].regions) {
            const std::uint32_t first = groups[regions.size()];
            region = first < regions.size() ? regions[first] : unusedRegion_++;
            regions.push_back(region);
        }
    }
    return true;
}

void Regions::joinAll(const CostView& map, std::span<const LinkEdge> links) {
    std::vector<std::uint32_t> firsts;
    firsts.reserve(chunks_.size());
    unusedRegion_ = 0;
    for (const Chunk& chunk : chunks_) {
        firsts.push_back(unusedRegion_);
        unusedRegion_ += static_cast<std::uint32_t>(chunk.regions.size());
    }
    std::vector<std::uint32_t> joined(unusedRegion_);
    std::iota(joined.begin(), joined.end(), 0U);
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        for (const Seam seam : chunks_[chunk].seams) {
            WAYSMITH_ASSERT(seam.otherPiece < chunks_[seam.otherChunk].regions.size());
            unite<std::uint32_t>(joined, firsts[chunk] + seam.piece,
                                 firsts[seam.otherChunk] + seam.otherPiece);
        }
    }
    const auto numberOf = [&](CellIndex cell) {
        WAYSMITH_ASSERT(map.factors[cell] > 0);
        return firsts[tiling_.tileOf(map.cellOf(cell))] + pieceAt(map.cellOf(cell));
    };
    for (const LinkEdge& link : links)
        unite<std::uint32_t>(joined, numberOf(link.from), numberOf(link.to));
    std::uint32_t* parent = joined.data();
    for (Chunk& chunk : chunks_) {
        for (std::uint32_t& region : chunk.regions) {
            region = *parent = joined[*parent];
            ++parent;
        }
    }
}

} // namespace waysmith
