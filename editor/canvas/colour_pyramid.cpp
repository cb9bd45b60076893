#include "canvas/colour_pyramid.hpp"

namespace waysmith::editor {
namespace {

/// Averages one cell from each row and each column of a block. That is far fewer than all of them,
/// yet a wall one cell thick, across or down, still gets its full share.
template <int detail, class ColourAt>
void averageBlocks(const ColourAt& colourAt, QRgb* texels, std::size_t stride) {
    constexpr int block = 1 << detail;
    constexpr int side = chunkSide / block;
    constexpr int scatter = block * 5 / 8 | 1; // Odd, so that it visits every column.
    for (int y = 0; y < side; ++y, texels += stride) {
        for (int x = 0; x < side; ++x) {
            QRgb redAndBlue = 0;
            QRgb green = 0;
            for (int row = 0; row < block; ++row) {
                const QRgb colour =
                    colourAt((y * block + row) * chunkSide + x * block + row * scatter % block);
                redAndBlue += colour & 0x00ff00ffU;
                green += colour & 0x0000ff00U;
            }
            texels[x] = 0xff000000U | (redAndBlue >> detail & 0x00ff00ffU) |
                        (green >> detail & 0x0000ff00U);
        }
    }
}

template <int detail = 0, class ColourAt>
void averageBlocksAt(int wanted, const ColourAt& colourAt, QRgb* texels, std::size_t stride) {
    if (wanted == detail) {
        averageBlocks<detail>(colourAt, texels, stride);
    } else if constexpr (detail < ColourPyramid::coarsestDetail) {
        averageBlocksAt<detail + 1>(wanted, colourAt, texels, stride);
    }
}

} // namespace

bool ColourPyramid::show(const Level& level, const ColourTable& colours, const Tint* tint) {
    const Layer<TerrainId>& cells = level.cells;
    const bool sameTintColours =
        tint != nullptr ? tint_ && tint_->colours == tint->colours : !tint_;
    bool differs = true;
    if (cells.bounds() != cells_.bounds() || colours != colours_ || !sameTintColours) {
        tiles_.clear();
    } else {
        std::vector<std::size_t> chunks = cells.chunksUnlike(cells_);
        std::ranges::copy(level.heights.chunksUnlike(heights_), std::back_inserter(chunks));
        std::ranges::copy(level.penalties.chunksUnlike(penalties_), std::back_inserter(chunks));
        if (tint != nullptr && tint_) {
            std::ranges::copy(tint->shades.chunksUnlike(tint_->shades), std::back_inserter(chunks));
        }
        markStale(chunks);
        differs = !chunks.empty();
    }
    cells_ = cells;
    heights_ = level.heights;
    penalties_ = level.penalties;
    colours_ = colours;
    tint_ = tint != nullptr ? std::optional(*tint) : std::nullopt;
    return differs;
}

void ColourPyramid::markStale(std::span<const std::size_t> chunks) {
    for (const std::size_t chunk : chunks) {
        const CellRect area = cells_.chunkBounds(chunk);
        const Cell place{area.left / chunkSide, area.top / chunkSide};
        for (int detail = 0; detail <= coarsestDetail; ++detail) {
            const int across = chunksAcrossTile(detail);
            const auto found = tiles_.find({detail, place.x / across, place.y / across});
            if (found == tiles_.end()) continue;
            found->second.isFresh = false;
            found->second.chunkIsFresh[place.y % across * across + place.x % across] = false;
        }
    }
}

void ColourPyramid::readRow(int detail, Cell first, std::span<QRgb> texels) {
    const auto texelsFor = [&](int cells) { return (cells + (1 << detail) - 1) >> detail; };
    const CellRect wanted{first.x, first.y, first.x + static_cast<int>(texels.size()), first.y + 1};
    const CellRect present = wanted.clippedTo(
        {0, 0, texelsFor(cells_.bounds().width()), texelsFor(cells_.bounds().height())});
    if (present != wanted) std::ranges::fill(texels, outside());
    if (present.empty()) return;
    for (int x = present.left; x < present.right;) {
        const Tile& tile = freshTile({detail, x / tileSide, first.y / tileSide});
        const int count = std::min(present.right - x, tileSide - x % tileSide);
        std::copy_n(&tile.texels[first.y % tileSide * tileSide + x % tileSide], count,
                    &texels[x - first.x]);
        x += count;
    }
}

const ColourPyramid::Tile& ColourPyramid::freshTile(TileKey key) {
    Tile& tile = tiles_[key];
    tile.lastFrame = frame_;
    if (tile.isFresh) return tile;

    const int across = chunksAcrossTile(key.detail);
    const int texelsPerChunk = chunkSide >> key.detail;
    tile.texels.resize(tileArea);
    tile.chunkIsFresh.resize(static_cast<std::size_t>(across) * across);
    for (int y = 0; y < across; ++y) {
        for (int x = 0; x < across; ++x) {
            const Cell corner{(key.column * across + x) * chunkSide,
                              (key.row * across + y) * chunkSide};
            if (!cells_.bounds().contains(corner)) break;
            if (tile.chunkIsFresh[y * across + x]) continue;
            tile.chunkIsFresh[y * across + x] = true;
            const int firstTexel = (y * tileSide + x) * texelsPerChunk;
            drawChunk(cells_.chunkOf(corner), key.detail, &tile.texels[firstTexel]);
        }
    }
    tile.isFresh = true;
    return tile;
}

void ColourPyramid::drawChunk(std::size_t chunk, int detail, QRgb* texels) const {
    const TerrainId* terrains = cells_.chunk(chunk).data();
    const auto terrainColour = [&](int offset) {
        return colours_[static_cast<std::size_t>(terrains[offset])];
    };
    const CellRect area = cells_.chunkBounds(chunk);
    const bool isTinted =
        tint_ && (!tint_->shades.isUntouched(chunk) || qAlpha(tint_->colours[0]) > 0);
    const bool isBare = heights_.isUntouched(chunk) && penalties_.isUntouched(chunk);
    if (!isTinted && isBare && area.width() == chunkSide && area.height() == chunkSide) {
        averageBlocksAt(detail, terrainColour, texels, tileSide);
        return;
    }
    const Shade* shades = isTinted ? tint_->shades.chunk(chunk).data() : nullptr;
    const HeightSteps* heights = heights_.chunk(chunk).data();
    const ExtraPenalty* penalties = penalties_.chunk(chunk).data();
    const auto anyColour = [&](int offset) {
        if (offset % chunkSide >= area.width() || offset / chunkSide >= area.height() ||
            terrains[offset] == TerrainId::Outside) {
            return outside();
        }
        const QRgb ground =
            isBare ? terrainColour(offset)
                   : burdened(raised(terrainColour(offset), heights[offset]), penalties[offset]);
        if (shades == nullptr) return ground;
        const QRgb shade = tint_->colours[static_cast<std::size_t>(shades[offset])];
        return mix(ground, shade, static_cast<unsigned>(qAlpha(shade)));
    };
    averageBlocksAt(detail, anyColour, texels, tileSide);
}

void ColourPyramid::endFrame() {
    constexpr std::size_t mostBytes = std::size_t{32} << 20U;
    while (bytes() > mostBytes) {
        const auto oldest = std::ranges::min_element(
            tiles_, {}, [](const auto& entry) { return entry.second.lastFrame; });
        if (oldest->second.lastFrame == frame_) break;
        tiles_.erase(oldest);
    }
    ++frame_;
}

} // namespace waysmith::editor
