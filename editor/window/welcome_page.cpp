#include "window/welcome_page.hpp"

#include "canvas/map_painter.hpp"
#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>

namespace waysmith::editor {
namespace {

constexpr QSize thumbnailSize{200, 132};

QPixmap thumbnailOf(const Level& level, const QWidget& owner) {
    QImage picture(thumbnailSize * owner.devicePixelRatioF(), QImage::Format_RGB32);
    picture.setDevicePixelRatio(owner.devicePixelRatioF());
    Viewport viewport = Viewport::fitting(thumbnailSize, level.grid.oneFloor().extent());
    if (level.grid.hasFloors()) viewport.floor = 0;
    {
        QPainter painter(&picture);
        MapPainter().paint(painter, {level, viewport}, {},
                           {Colouring::Terrain, GridLines::Hidden,
                            owner.palette().color(QPalette::Dark).rgb(), false},
                           {});
    }
    return QPixmap::fromImage(picture);
}

QString captionOf(const QString& sample) {
    static const std::map<QString, const char*> about{
        {"riverside-keep", QT_TRANSLATE_NOOP("WelcomePage", "terrain and profiles")},
        {"beacon-isle", QT_TRANSLATE_NOOP("WelcomePage", "paths on hexes")},
        {"manor-at-dusk", QT_TRANSLATE_NOOP("WelcomePage", "guards and stealth")},
        {"uncharted-isle", QT_TRANSLATE_NOOP("WelcomePage", "fog of war")},
        {"market-gate", QT_TRANSLATE_NOOP("WelcomePage", "crowds and loot")},
        {"last-bastion", QT_TRANSLATE_NOOP("WelcomePage", "tower defence")},
        {"quarry-skirmish", QT_TRANSLATE_NOOP("WelcomePage", "tactics: size, heights, keys")},
        {"bridge-inn", QT_TRANSLATE_NOOP("WelcomePage", "floors, stairs and a bridge")},
        {"fen-country", QT_TRANSLATE_NOOP("WelcomePage", "the speed-up of a bake")},
        {"drone-harbour", QT_TRANSLATE_NOOP("WelcomePage", "flight in 3D")}};
    const QString name = QFileInfo(sample).completeBaseName();
    return about.contains(name)
               ? name + '\n' + QCoreApplication::translate("WelcomePage", about.at(name))
               : name;
}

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
    constexpr int columns = 3;
    auto* table = new QGridLayout;
    for (const QString& name : LevelFiles::samples()) {
        auto* button = new QToolButton;
        button->setAccessibleName(name);
        button->setText(captionOf(name));
        if (const auto level = LevelFiles::readSample(name))
            button->setIcon(thumbnailOf(*level, *this));
        button->setIconSize(thumbnailSize);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, name] { files_.openSample(name); });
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
            Qt::ElideMiddle, 4 * thumbnailSize.width())));
        connect(button, &QToolButton::clicked, this, [this, path] { files_.open(path); });
        column->addWidget(button, 0, Qt::AlignLeft);
    }
    if (column->count() == 0)
        column->addWidget(hintLabel(tr("The levels that you open or save will be listed here.")));
    return column;
}

} // namespace waysmith::editor
