#include "window/welcome_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "window/samples.hpp"

#include <QBoxLayout>
#include <QCommandLinkButton>
#include <QDir>
#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>

namespace waysmith::editor {
namespace {

constexpr QSize thumbnailSize{120, 80};
constexpr int sampleWidth = 295;

} // namespace

WelcomePage::WelcomePage(LevelFiles& files) : files_(files) {
    setAccessibleName(tr("Welcome"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
}

void WelcomePage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    if (event->spontaneous()) return;
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    QLabel* title = headingLabel("Waysmith");
    QFont large = title->font();
    large.setPointSizeF(large.pointSizeF() * 2);
    title->setFont(large);
    column->addWidget(title);
    column->addWidget(hintLabel(tr("Paint a level, watch the path answer, and step through the "
                                   "search that your game will run.")));
    column->addLayout(makeStarts());
    for (const auto& [heading, part] : {std::pair(tr("Samples"), makeSamples()),
                                        std::pair(tr("Recent files"), makeRecentFiles())}) {
        column->addSpacing(12);
        column->addWidget(headingLabel(heading));
        column->addLayout(part);
    }
    column->addStretch();
    auto* centred = new QHBoxLayout(sheet);
    centred->setContentsMargins(24, 24, 24, 12);
    centred->addStretch();
    centred->addLayout(column);
    centred->addStretch();
    if (QWidget* old = takeWidget()) old->deleteLater();
    setWidget(sheet);
}

QLayout* WelcomePage::makeStarts() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const QString& icon, bool (LevelFiles::*command)()) {
        auto* button = new QPushButton(themedIcon(icon), text);
        connect(button, &QPushButton::clicked, &files_, command);
        row->addWidget(button);
    };
    add(tr("New Level…"), "new", &LevelFiles::createLevel);
    add(tr("Open…"), "open", &LevelFiles::chooseAndOpen);
    add(tr("Import from Tiled, LDtk, an Image or CSV…"), "import", &LevelFiles::chooseAndImport);
    row->addStretch();
    return row;
}

QLayout* WelcomePage::makeSamples() {
    constexpr int columns = 4;
    auto* table = new QGridLayout;
    for (const Sample& sample : listSamples()) {
        auto* button = new QCommandLinkButton(sample.title, sample.purpose);
        button->setAccessibleName(sample.title);
        button->setAccessibleDescription(sample.purpose);
        button->setToolTip(sample.file);
        button->setIcon(sample.picture());
        button->setIconSize(thumbnailSize);
        button->setFixedWidth(sampleWidth);
        connect(button, &QPushButton::clicked, this,
                [this, file = sample.file] { files_.openSample(file); });
        table->addWidget(button, table->count() / columns, table->count() % columns);
    }
    return table;
}

QLayout* WelcomePage::makeRecentFiles() {
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    for (const QString& path : FilePrompts::recentFiles()) {
        const QFileInfo file(path);
        auto* button = new QToolButton;
        button->setAccessibleName(path);
        button->setAutoRaise(true);
        button->setText(plainMenuText(fontMetrics().elidedText(
            tr("%1 · %2").arg(file.fileName(), QDir::toNativeSeparators(file.path())),
            Qt::ElideMiddle, 2 * sampleWidth)));
        connect(button, &QToolButton::clicked, this, [this, path] { files_.open(path); });
        column->addWidget(button, 0, Qt::AlignLeft);
    }
    if (column->count() == 0)
        column->addWidget(hintLabel(tr("The levels that you open or save will be listed here.")));
    return column;
}

} // namespace waysmith::editor
