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
    /// The tile that decided it, or else the one on top. Null if there is none.
    [[nodiscard]] const SourceTile* tile() const;
    /// By its terrain or by a thin wall.
    [[nodiscard]] bool blocks() const;

private:
    [[nodiscard]] QString causeText(const ImportReason& reason) const;
    [[nodiscard]] const ImportReason* mainReason() const;

    const SourceMap& map_;
    const Level& level_;
    Cell cell_;
    std::optional<Cell> inSource_; ///< Subdivided.
    const ImportReason* ofTerrain_ = nullptr;
    const ImportReason* ofEdges_ = nullptr;
    bool isRepainted_ = false;
};

} // namespace waysmith::editor
