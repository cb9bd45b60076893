// The questions of a capture, beside the map, to filter, sort and choose from.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/capture/capture_session.hpp"

class QCheckBox;
class QLabel;
class QLineEdit;

namespace waysmith::editor {

class QuestionTable final : public QWidget {
    Q_OBJECT

public:
    explicit QuestionTable(CaptureSession& session);

    [[nodiscard]] QAction* clearCommand() const { return clear_; }

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showRows();
    void markChosen();
    [[nodiscard]] QString summary() const;

    CaptureSession& session_;
    QLineEdit* words_;
    QCheckBox* onlyFailed_;
    QCheckBox* onlyThisFrame_;
    QAction* clear_;
    RowTable* table_;
    QLabel* summary_;
    /// As they are on screen. While the mouse is over them, a running game moves none.
    std::shared_ptr<const QuestionList> shown_ = std::make_shared<QuestionList>();
    bool isUsersChange_ = false;
};

} // namespace waysmith::editor
