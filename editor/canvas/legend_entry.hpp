// One line of the key to the map's colours and symbols.
#pragma once

#include <QColor>
#include <QString>

#include <vector>

namespace waysmith::editor {

struct LegendEntry {
    enum class Symbol : std::uint8_t { Patch, Frame, Line, Arrow, Dot, Diamond, Cross };

    QString label{};
    QColor colour{};
    Symbol symbol = Symbol::Patch;

    friend bool operator==(const LegendEntry&, const LegendEntry&) = default;
};

using Legend = std::vector<LegendEntry>;

} // namespace waysmith::editor
