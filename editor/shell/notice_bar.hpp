// A strip above the map for things that the user should read but need not answer.
#pragma once

#include <QFrame>

class QLabel;

namespace waysmith::editor {

class NoticeBar final : public QFrame {
    Q_OBJECT

public:
    explicit NoticeBar(QWidget* parent = nullptr);

    /// Adds to those on show, of which the latest few are kept.
    void post(const QString& notice);
    /// For a refusal, which is out of date once something else has worked.
    void postUntilNextEdit(const QString& notice);
    void noteEdit();
    void dismiss();
    [[nodiscard]] const QStringList& notices() const { return notices_; }

private:
    QStringList notices_;
    QString passing_;
    QLabel* words_;
};

} // namespace waysmith::editor
