// The widgets that choose the painting tools and set them up.
#pragma once

#include "modes/paint/paint_box.hpp"

class QAction;
class QWidget;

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
    bool isInTenths = false; ///< It is shown as a tenth of what is kept.
};

QWidget* spinBoxFor(PaintBox& box, const NumberSetting& setting);

/// One button for several tools. It shows the one used last, and the rest drop down from it.
QAction* dropDownOf(const QList<QAction*>& tools, const QList<QAction*>& settings = {});

} // namespace waysmith::editor
