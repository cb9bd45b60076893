// What importing again did to a level.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/tools/authoring/shapes.hpp>

#include <QString>

namespace waysmith {

struct ImportChanges {
    Shape cells{};  ///< Of the newer level: those with another terrain or another thin wall.
    QString text{}; ///< Empty if nothing changed.
};

ImportChanges changesOfImport(const Level& before, const Level& after);

} // namespace waysmith
