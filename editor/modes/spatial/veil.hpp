// The veil over the map that keeps an index's thin lines legible, and the colours on it.
#pragma once

#include "canvas/cell_colours.hpp"

#include <QGuiApplication>
#include <QPalette>

namespace waysmith::editor {

inline bool isVeilDark() {
    return QGuiApplication::palette().color(QPalette::Dark).lightness() < 128;
}

inline QColor veilColour() {
    QColor veil = isVeilDark() ? QGuiApplication::palette().color(QPalette::Dark) : Qt::white;
    veil.setAlpha(isVeilDark() ? 215 : 175);
    return veil;
}

/// A colour that was chosen for the light veil, as it is drawn on the present one.
inline QColor onVeil(const QColor& colour) {
    if (!isVeilDark()) return colour;
    const auto darkness = static_cast<unsigned>(std::max(190 - qGray(colour.rgb()), 0));
    QColor lighter(mix(colour.rgb(), 0xffffffff, darkness * 3 / 4));
    lighter.setAlpha(colour.alpha());
    return lighter;
}

inline Legend onVeil(Legend legend) {
    for (LegendEntry& entry : legend)
        entry.colour = onVeil(entry.colour);
    return legend;
}

} // namespace waysmith::editor
