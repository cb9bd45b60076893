// What is selected in Play mode: agents with their orders and state, or an object's properties.
#pragma once

#include "canvas/camera.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"
#include "modes/play/play_session.hpp"

#include <QLabel>

namespace waysmith::editor {

class UnitPage final : public QWidget {
    Q_OBJECT

public:
    UnitPage(PlaySession& session, Camera& camera);

    [[nodiscard]] QList<QAction*> commands() const { return {selectAll_, halt_, debug_, remove_}; }
    /// The keys of its commands are other modes' while it is not.
    void setActive(bool active);

protected:
    void showEvent(QShowEvent* /*event*/) override { showChoice(); }

private:
    void makeCommands();
    void openSearch();
    void showChoice();
    void showFacts(AgentId id);

    PlaySession& session_;
    QWidget* orders_;
    RowTable* list_;
    QLabel* summary_;
    RowTable* facts_;
    QWidget* object_;
    PropertyForm* form_;
    QAction* selectAll_ = nullptr;
    QAction* halt_ = nullptr;
    QAction* debug_ = nullptr;
    QAction* remove_ = nullptr;
    const LevelObject* shown_ = nullptr;
    bool isActive_ = false;
};

} // namespace waysmith::editor
