// The list of a level's objects, and all about the selected ones.
#pragma once

#include "modes/sight/sight_session.hpp"

#include <QSplitter>

namespace waysmith::editor {

class Camera;
class PageTabs;
class RowTable;

class ObjectPanel final : public QSplitter {
    Q_OBJECT

public:
    ObjectPanel(SightSession& session, Camera& camera);

    /// Those that have keys are enabled only while the panel's mode is active.
    [[nodiscard]] QList<QAction*> commands() const;
    [[nodiscard]] QAction* nightSwitch() const { return night_; }
    void setActive(bool active);
    void showPatrol();

private:
    void showList();
    void showSelection();
    void takeSelectionFromList();
    void selectAll();
    void duplicate();
    void remove();
    void turn(double degrees);

    SightSession& session_;
    RowTable* list_;
    PageTabs* pages_;
    QAction* selectAll_;
    QAction* night_ = nullptr;
    QList<QAction*> edits_; ///< Of the selected objects.
    QList<QAction*> typeCommands_;
    bool isActive_ = false;
    bool isMarking_ = false; ///< Whether the list and the session are being put in step.
};

} // namespace waysmith::editor
