// Holds the modes, and shows one at a time on the map, in the tool bar and in the panel.
#pragma once

#include "overlays/object_overlay.hpp"
#include "route/route_tool.hpp"
#include "window/mode.hpp"

class QActionGroup;
class QDockWidget;
class QMenu;
class QStackedWidget;

namespace waysmith::editor {

class ModeSwitch final : public QObject {
    Q_OBJECT

public:
    ModeSwitch(const ModeContext& context, std::span<const ModeFactory> factories);

    /// The window takes these.
    [[nodiscard]] QDockWidget* dock() const { return dock_; }
    [[nodiscard]] QDockWidget* inspectorDock() const { return inspectorDock_; }
    /// The modes' widgets for one place in the window.
    [[nodiscard]] QList<QWidget*> widgets(QWidget* ModeParts::*place) const;
    /// The modes' actions for one of the window's menus.
    [[nodiscard]] QList<QAction*> actions(QList<QAction*> ModeParts::*menu) const;
    [[nodiscard]] QList<QMenu*> makeMenus(QWidget* parent) const;
    /// The switches, then each mode's own tools, of which only the active mode's show.
    void fill(QToolBar& bar);

    [[nodiscard]] QList<QAction*> switches() const;
    [[nodiscard]] QAction* makeInspectorToggle();
    /// Those of them that no mode has are the window's own.
    void shareKeys(const QList<QAction*>& actions);
    /// A key that several modes use goes to the active one, or else to the window, or to the first.
    void dealKeys();
    [[nodiscard]] bool areOfDifferentModes(const QAction* one, const QAction* other) const;
    void activate(std::size_t index);
    /// After a saved layout has shown or hidden it for some other mode.
    void showInspector();
    [[nodiscard]] bool standsAlone() const {
        return active_ != nullptr && active_->parts.standsAlone;
    }
    [[nodiscard]] bool listsTerrains() const {
        return !standsAlone() || active_->parts.listsTerrains;
    }

signals:
    /// Before anything changes, and even if that mode is the active one.
    void chosen();
    void activated();

private:
    struct Entry {
        std::unique_ptr<Mode> mode;
        ModeParts parts;
        QAction* chooser = nullptr;
        QList<QAction*> commands{};
    };

    void add(std::unique_ptr<Mode> mode);
    /// Null for the window's own.
    [[nodiscard]] const Entry* ownerOf(const QAction* action) const;
    void showCanvas();

    MapView& view_;
    PathOverlay path_;
    ObjectOverlay objects_;
    EndsOverlay ends_;
    RouteTool routeTool_;
    QActionGroup* switches_;
    QStackedWidget* panels_;
    QDockWidget* dock_;
    QStackedWidget* inspectors_;
    QDockWidget* inspectorDock_;
    bool wantsInspector_ = true;
    QToolBar* bar_ = nullptr;
    QAction* endOfTools_ = nullptr;
    std::vector<Entry> entries_;
    Entry shell_{};
    Entry* active_ = nullptr;
};

} // namespace waysmith::editor
