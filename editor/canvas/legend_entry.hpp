// One line of the key to the map's colours and symbols.
#pragma once

#include <QColor>
#include <QString>

#include <functional>
#include <vector>

namespace waysmith::editor {

struct Scene;

struct LegendEntry {
    enum class Symbol : std::uint8_t { Patch, Frame, Line, Arrow, Dot, Diamond, Cross, Hatch };

    QString label{};
    QColor colour{};
    Symbol symbol = Symbol::Patch;

    /// If it is set, the entry is listed only where this says yes. The view asks it at once.
    std::function<bool(const Scene&)> isInView{};

    friend bool operator==(const LegendEntry& a, const LegendEntry& b) {
        return a.label == b.label && a.colour == b.colour && a.symbol == b.symbol;
    }
};

using Legend = std::vector<LegendEntry>;

} // namespace waysmith::editor
