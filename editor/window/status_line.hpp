// The status bar: what the tool does, the cell under the mouse, the map's size and the zoom.
#pragma once

#include "canvas/map_view.hpp"

#include <QStatusBar>

class QLabel;

namespace waysmith::editor {

class StatusLine final : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(const Workspace& workspace, const MapView& view, QWidget* parent = nullptr);

private:
    void refresh();
    [[nodiscard]] QString describeCell(Cell cell) const;

    const Workspace& workspace_;
    const MapView& view_;
    QLabel* hint_;
    QLabel* cell_;
    QLabel* map_;
};

} // namespace waysmith::editor
