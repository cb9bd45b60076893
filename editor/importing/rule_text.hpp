// A mapping's rules, and what they did to a cell, in words.
#pragma once

#include "host/import/map_cells.hpp"

namespace waysmith::editor {

/// "wall", "passable", or "off the map".
QString outcomeText(const ImportRule& rule);
/// "guessed", or "as the map says".
QString basisText(ImportRule::Basis basis);

/// What decided one of the source's cells.
class CellStory {
public:
    /// `cell` is the level's. All three must outlive this.
    CellStory(const SourceMap& map, const Level& level, const ImportReasons& reasons, Cell cell);

    [[nodiscard]] QString text() const;
    /// That of its terrain, or else that of its thin walls. Null if there is none.
    [[nodiscard]] const ImportRule* rule() const;
    /// The tile that blocks it, unless that is covered, or else the one on top. Null if there is
    /// none.
    [[nodiscard]] const SourceTile* tile() const;
    /// Whether the tile that blocks it lies under another, as water does under a bridge.
    [[nodiscard]] bool isCovered() const;
    /// By its terrain or by a thin wall.
    [[nodiscard]] bool blocks() const;

private:
    [[nodiscard]] QString causeText(const ImportReason& reason) const;
    [[nodiscard]] const ImportReason* mainReason() const;
    /// 0 for no tile, or else one more than its index.
    [[nodiscard]] std::uint32_t entryIn(const SourceLayer& layer) const;
    [[nodiscard]] std::uint32_t topEntry() const;

    const SourceMap& map_;
    const Level& level_;
    Cell cell_;
    std::optional<Cell> inSource_; ///< Subdivided.
    const ImportReason* ofTerrain_ = nullptr;
    const ImportReason* ofEdges_ = nullptr;
    bool isRepainted_ = false;
};

} // namespace waysmith::editor
