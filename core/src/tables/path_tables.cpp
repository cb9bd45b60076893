#include "tables/path_tables.hpp"

#include "tables/patch_crossings.hpp"

namespace waysmith {
namespace {

struct DissectionReader {
    const CostView map;
    int grain;
    std::span<const Length> words;
    const std::shared_ptr<const void>& owner;

    Dissection::Pointer read(const Piece::Pointer& piece) {
        const auto node = std::make_shared<Dissection>(Dissection::of(piece));
        if (piece->isLeafAt(grain)) {
            node->cheapest = cheapestIn(map, piece->area);
            return node;
        }
        node->tables = CutTables(*piece);
        node->tables.adopt(words.first(piece->tableSize()), owner);
        words = words.subspan(piece->tableSize());
        for (std::size_t half = 0; half < node->halves.size(); ++half)
            node->halves[half] = read(piece->halves[half]);
        return node;
    }
};

void visitRuns(const Dissection& node, const std::function<void(std::span<const Length>)>& visit) {
    if (node.isLeaf()) return;
    visit(node.tables.lengths());
    for (const Dissection::Pointer& half : node.halves)
        visitRuns(*half, visit);
}

} // namespace

Result<PathTables::Pointer> PathTables::open(const CostField& field, int grain,
                                             std::span<const Length> words,
                                             const std::shared_ptr<const void>& owner) {
    const Error misfit{"its speed-up does not fit the map"};
    const auto tables = std::make_shared<PathTables>();
    if (grain != 0) {
        if (grain < Piece::finestGrain || grain > Piece::coarsestGrain) return misfit;
        tables->grain = grain;
        tables->pieces = cutUp(field, grain, nullptr, {});
        if (tables->pieces->sizes[grain].tables != words.size() || !areLengths(words))
            return misfit;
        tables->dissection =
            DissectionReader{field.view(), grain, words, owner}.read(tables->pieces);
        return Pointer(tables);
    }
    const CostView map = field.view();
    const TileGrid& grid = tables->tileGrid = TileGrid(map.grid);
    const auto links = grid.shareOut(field);
    for (std::size_t tile = 0; tile < grid.count(); ++tile) {
        tables->tiles.push_back(
            TileTable::open(map, grid.patchOf(map, tile, links[tile]), words, owner));
        if (!tables->tiles.back()) return misfit;
    }
    if (!words.empty()) return misfit;
    return Pointer(tables);
}

void PathTables::forEachRun(const std::function<void(std::span<const Length>)>& visit) const {
    if (dissection) visitRuns(*dissection, visit);
    for (const TileTable::Pointer& tile : tiles)
        visit(tile->words);
}

std::size_t PathTables::bytes() const {
    std::size_t sum = 0;
    forEachRun([&](std::span<const Length> run) { sum += run.size_bytes(); });
    return sum;
}

std::size_t PathTables::repairBytes() const {
    if (!dissection || !dissection->crossings) return 0;
    return static_cast<std::size_t>(pieces->sizes[grain].crossings) * sizeof(Length);
}

} // namespace waysmith
