// The fixture of the window's tests: the editor as a new user meets it, and a folder to save in.
#pragma once

#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"
#include "support/window_driver.hpp"

#include <QSettings>

namespace waysmith::test {

using Rows = std::vector<std::string>;

struct NoSettings {
    NoSettings() { QSettings().clear(); }
};

struct FreshWindow : NoSettings, WindowDriver {
    void show(Level level, Cell start, Cell goal) {
        WindowDriver::show(std::move(level));
        route().setEnds({start, goal});
        livePath();
    }
    /// The path's ends go in the last cell, out of the mouse's way.
    void showRows(const Rows& rows) {
        const Cell last{static_cast<int>(rows[0].size()) - 1, static_cast<int>(rows.size()) - 1};
        show(levelFrom(rows), last, last);
    }
    void chooseTerrain(TerrainId terrain) { clickRow("Terrains", static_cast<int>(terrain)); }

    ScratchFolder folder;
};

} // namespace waysmith::test
