// What is searched, how, and how it is coloured.
#pragma once

#include "modes/search/search_session.hpp"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace waysmith::editor {

class SetupPage final : public QWidget {
    Q_OBJECT

public:
    explicit SetupPage(SearchSession& session);

    [[nodiscard]] QList<QAction*> commands() const { return commands_; }

private:
    void showTask(SearchTask task);
    void applyOptions();
    void showState();
    [[nodiscard]] QString advice() const;

    SearchSession& session_;
    QFormLayout* form_;
    QComboBox* task_;
    QComboBox* colouring_;
    QDoubleSpinBox* budget_;
    QComboBox* heuristic_;
    QComboBox* tieBreak_;
    QDoubleSpinBox* weight_;
    QSpinBox* limit_;
    QCheckBox* closest_;
    QLabel* advice_;
    QList<QAction*> commands_;
};

} // namespace waysmith::editor
