// The editor's window: the map in the middle, and whatever the modes bring around it.
#pragma once

#include "files/level_files.hpp"
#include "files/map_link.hpp"
#include "files/recovery_prompts.hpp"
#include "window/mode_switch.hpp"

#include <QMainWindow>

namespace waysmith::editor {

class LevelTabs;
class NoticeBar;
class ProblemsDock;

class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    /// The first mode is the one that it starts in.
    MainWindow(const Plugins& plugins, std::span<const ModeFactory> modes);
    ~MainWindow() override;

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] LevelFiles& files() { return files_; }
    [[nodiscard]] const Problems& problems() const { return problems_; }
    [[nodiscard]] MapView& view() const { return *view_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addCentre();
    QWidget* makeLevelPage();
    void showWelcome(bool isShown);
    void addDocks();
    void addCommands(const Plugins& plugins);
    void showStatus(const QString& message);
    void showTitle();

    SightProviders providers_;
    Workspace workspace_;
    Problems problems_{workspace_};
    Camera camera_;
    LevelFiles files_;
    MapView* view_;
    NoticeBar* notices_;
    MapLink link_;
    RecoveryPrompts recoveryPrompts_;
    LevelTabs* tabs_;
    QStackedWidget* pages_;
    QList<QDockWidget*> docksAway_; ///< Hidden for the welcome page.
    QDockWidget* routeDock_;
    ProblemsDock* problemsDock_;
    ModeSwitch modes_;
    QByteArray firstLayout_;
    bool isRouteDockAway_ = false; ///< Hidden for the mode, not by the user.
};

} // namespace waysmith::editor
