// A strip above the map for things that the user should read but need not answer.
#pragma once

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace waysmith::editor {

class NoticeBar final : public QFrame {
    Q_OBJECT

public:
    explicit NoticeBar(QWidget* parent = nullptr);

    /// Adds to those on show, of which the latest few are kept.
    void post(const QString& notice);
    /// For a refusal, which is out of date once something else has worked.
    void postUntilNextEdit(const QString& notice);
    /// Until another level comes to the front.
    void postAboutLevel(const QString& notice);
    void leaveLevel();
    struct Answer {
        QString text{};
        std::function<void()> take{};
    };
    /// In place of what it shows. Any answer, or declining, puts it away.
    void offer(const QString& question, const std::vector<Answer>& answers, const QString& decline);
    void noteEdit();
    void dismiss();
    [[nodiscard]] const QStringList& notices() const { return notices_; }

signals:
    void dismissed();

private:
    void withdraw(const QStringList& gone);

    QStringList notices_;
    QStringList aboutLevel_;
    QString passing_;
    QLabel* words_;
    QPushButton* close_;
    QHBoxLayout* row_;
    QList<QPushButton*> answers_;
};

} // namespace waysmith::editor
