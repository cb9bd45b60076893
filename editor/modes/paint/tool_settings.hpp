// The tool bar's widgets for the painting tools.
#pragma once

#include "modes/paint/paint_box.hpp"

class QAction;

namespace waysmith::editor {

/// A number of the paint box, in a spin box.
struct NumberSetting {
    QString prefix{};
    QString name{};
    QString help{};
    int lowest = 1;
    int highest = 255;
    std::function<int()> read{};
    void (PaintBox::*write)(int) = nullptr;
};

QAction* spinBoxFor(PaintBox& box, const NumberSetting& setting);

/// One button for several tools. It shows the one used last, and the rest drop down from it.
QAction* dropDownOf(const QList<QAction*>& tools, const QList<QAction*>& settings = {});

} // namespace waysmith::editor
