#include "inspect/notice_bar.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace waysmith::editor {

NoticeBar::NoticeBar(QWidget* parent)
    : QFrame(parent),
      words_(new QLabel),
      close_(new QPushButton(tr("Dismiss"))),
      row_(new QHBoxLayout(this)) {
    QPalette colours;
    colours.setColor(QPalette::Window, QColor(0xffe9a8));
    colours.setColor(QPalette::WindowText, QColor(0x3d2f00));
    setPalette(colours);
    setAutoFillBackground(true);

    words_->setTextFormat(Qt::PlainText);
    words_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    words_->setWordWrap(true);
    words_->setMinimumWidth(1);
    connect(close_, &QPushButton::clicked, this, &NoticeBar::dismiss);
    row_->setContentsMargins(10, 4, 6, 4);
    row_->addWidget(words_, 1);
    row_->addWidget(close_, 0, Qt::AlignTop);
    hide();
}

void NoticeBar::post(const QString& notice) {
    constexpr qsizetype mostNotices = 4;
    notices_.removeAll(notice);
    notices_ << notice;
    if (notices_.size() > mostNotices) notices_.removeFirst();
    words_->setText(notices_.join('\n'));
    show();
}

void NoticeBar::postUntilNextEdit(const QString& notice) {
    notices_.removeAll(std::exchange(passing_, notice));
    post(notice);
}

void NoticeBar::offer(const QString& question, const std::vector<Answer>& answers,
                      const QString& decline) {
    for (QPushButton* old : std::exchange(answers_, {})) {
        old->hide();
        old->deleteLater();
    }
    for (const Answer& answer : answers) {
        answers_ << new QPushButton(answer.text);
        connect(answers_.back(), &QPushButton::clicked, this, [this, take = answer.take] {
            dismiss();
            take();
        });
        row_->insertWidget(row_->count() - 1, answers_.back(), 0, Qt::AlignTop);
    }
    close_->setText(decline);
    notices_.clear();
    post(question);
}

void NoticeBar::postAboutLevel(const QString& notice) {
    aboutLevel_ << notice;
    post(notice);
}

void NoticeBar::leaveLevel() {
    withdraw(std::exchange(aboutLevel_, {}));
}

void NoticeBar::noteEdit() {
    if (!passing_.isEmpty()) withdraw({std::exchange(passing_, {})});
}

void NoticeBar::withdraw(const QStringList& gone) {
    notices_.removeIf([&](const QString& notice) { return gone.contains(notice); });
    words_->setText(notices_.join('\n'));
    setVisible(!notices_.isEmpty());
}

void NoticeBar::dismiss() {
    notices_.clear();
    hide();
    emit dismissed();
}

} // namespace waysmith::editor
