#include "shell/notice_bar.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace waysmith::editor {

NoticeBar::NoticeBar(QWidget* parent) : QFrame(parent), words_(new QLabel) {
    QPalette colours;
    colours.setColor(QPalette::Window, QColor(0xffe9a8));
    colours.setColor(QPalette::WindowText, QColor(0x3d2f00));
    setPalette(colours);
    setAutoFillBackground(true);

    words_->setTextFormat(Qt::PlainText);
    words_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    words_->setWordWrap(true);
    words_->setMinimumWidth(1);
    auto* close = new QPushButton(tr("Dismiss"));
    connect(close, &QPushButton::clicked, this, &NoticeBar::dismiss);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 6, 4);
    row->addWidget(words_, 1);
    row->addWidget(close, 0, Qt::AlignTop);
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

void NoticeBar::noteEdit() {
    if (passing_.isEmpty()) return;
    notices_.removeAll(std::exchange(passing_, {}));
    words_->setText(notices_.join('\n'));
    setVisible(!notices_.isEmpty());
}

void NoticeBar::dismiss() {
    notices_.clear();
    hide();
}

} // namespace waysmith::editor
