// The list of a level's objects, and all about the chosen one.
#pragma once

#include "modes/sight/sight_session.hpp"

#include <QSplitter>

namespace waysmith::editor {

class Camera;
class PropertyForm;
class PageTabs;
class RowTable;

class ObjectPanel final : public QSplitter {
    Q_OBJECT

public:
    ObjectPanel(SightSession& session, Camera& camera);

    /// For the chosen object. They are enabled only while the panel's mode is active.
    [[nodiscard]] const QList<QAction*>& commands() const { return commands_; }
    void setActive(bool active);
    void showPatrol();

private:
    void showList();
    void showChosen();
    void duplicate();
    void turn(double degrees);

    SightSession& session_;
    RowTable* list_;
    PageTabs* pages_;
    PropertyForm* form_;
    QWidget* advice_;
    QList<QAction*> commands_;
    Cell cell_; ///< What the form shows and takes as the selected object's cell.
    bool isActive_ = false;
};

} // namespace waysmith::editor
