// The level's skills, and whom the aimed one hits or leaves out.
#pragma once

#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"
#include "modes/play/list_chooser.hpp"
#include "modes/play/skill_tool.hpp"

#include <QLabel>

namespace waysmith::editor {

class SkillPage final : public QWidget {
    Q_OBJECT

public:
    SkillPage(PlaySession& session, SkillTool& tool);

    [[nodiscard]] QList<QAction*> commands() const { return chooser_->commands() << cast_; }

protected:
    void showEvent(QShowEvent* /*event*/) override { showVerdicts(); }

private:
    void showVerdicts();

    PlaySession& session_;
    SkillTool& tool_;
    PropertyForm* form_;
    ListChooser<Skill>* chooser_;
    QLabel* summary_;
    RowTable* verdicts_;
    QAction* cast_;
};

} // namespace waysmith::editor
