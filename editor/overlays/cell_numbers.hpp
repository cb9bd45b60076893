// A search's numbers, written in the cells.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/tools/explain/moment.hpp>

#include <QCoreApplication>
#include <QHash>
#include <QStaticText>

namespace waysmith::editor {

class CellNumbers {
    Q_DECLARE_TR_FUNCTIONS(CellNumbers)

public:
    enum class Lines : std::uint8_t { GHAndF, CostAlone };

    /// Where a cell is listed twice, the first is written.
    void paint(QPainter& painter, const Scene& scene, std::span<const SeenCell> cells, Lines lines);

private:
    /// Laying out text costs more than drawing it, and most of it is the same next frame.
    QHash<QString, QStaticText> laidOut_;
    int laidOutSize_ = 0;
};

} // namespace waysmith::editor
