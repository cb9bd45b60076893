// The fixture of the window's tests: the editor as a new user meets it, and a folder to save in.
#pragma once

#include "modes/search/search_session.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"
#include "support/scratch_folder.hpp"
#include "support/window_driver.hpp"

#include <QSettings>
#include <QTest>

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

    /// Waits until Search mode shows the search of the level and the query as they are now.
    void awaitSearch() {
        waitUntil([this] { return window().findChild<editor::SearchSession*>()->isCurrent(); });
        QTest::qWait(1); // The window may lay itself out again for the new legend.
    }
    void debug(Level level, Cell start, Cell goal) {
        show(std::move(level), start, goal);
        chooseAStar();
        press("Ctrl+2");
        awaitSearch();
    }
    void set(const QString& box, const QString& item) {
        pick(box, item);
        awaitSearch();
    }
    void awaitText(const QString& label, const std::string& part) {
        constexpr int patience = 60'000;
        std::string text;
        std::ignore = QTest::qWaitFor(
            [&] {
                text = textOf(label);
                return text.find(part) != std::string::npos;
            },
            patience);
        REQUIRE_THAT(text, has(part));
    }

    ScratchFolder folder;
};

} // namespace waysmith::test
