// Where a capture comes from, its chosen question, and its game's wasteful habits.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/capture/capture_session.hpp"

class QLabel;

namespace waysmith::editor {

class CapturePanel final : public QWidget {
    Q_OBJECT

public:
    struct Commands {
        QList<QAction*> sources{};
        QList<QAction*> ofGame{};
        QAction* heat = nullptr;
        QList<QAction*> ofQuestion{};
    };

    CapturePanel(CaptureSession& session, const Commands& commands);

private:
    void showSummary();
    void showQuestion();
    [[nodiscard]] QString sourceWords() const;
    [[nodiscard]] QString wordsOn(const CapturedQuestion& question) const;

    CaptureSession& session_;
    QLabel* source_;
    QWidget* game_;
    QWidget* details_;
    QLabel* question_;
    RowTable* habits_;
    QLabel* advice_;
};

} // namespace waysmith::editor
