// Points at the tiles of another editor's map, in the import dialog's preview.
#pragma once

#include "canvas/tool.hpp"

#include <waysmith/plugin/map_format.hpp>

namespace waysmith::editor {

class TileTool final : public QObject, public Tool {
    Q_OBJECT

public:
    explicit TileTool(const SourceMap& map) : map_(map) {}

    /// Learns where the source lies in the level that is shown.
    void follow(const Level& level);

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    void preview(QPainter& painter, const Scene& scene, const Pointer& pointer) const override;
    [[nodiscard]] QString hint() const override;

signals:
    void pointedAt(waysmith::Cell cell);
    void chosen(const waysmith::SourceTile& tile);
    void cleared(const waysmith::SourceTile& tile);

private:
    /// The source's, which may lie off its map.
    [[nodiscard]] Cell tileUnder(Cell cell) const;
    /// Of the source's cell: the top layer that has a tile there, or null.
    [[nodiscard]] const SourceLayer* topLayerAt(Cell cell) const;
    [[nodiscard]] const SourceTile* tileAt(Cell cell, const SourceLayer* layer) const;

    const SourceMap& map_;
    /// A drag keeps to the layer that it began on, so that one over trees spares the grass.
    const SourceLayer* layer_ = nullptr;
    Cell shift_;
    int parts_ = 1;
    Cell last_;
};

} // namespace waysmith::editor
