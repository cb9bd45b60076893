#include "inspect/actions.hpp"

#include "inspect/action_keys.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QFile>
#include <QHBoxLayout>
#include <QIconEngine>
#include <QMenu>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QScrollArea>
#include <QSvgRenderer>
#include <QToolButton>

namespace waysmith::editor {
namespace {

class ThemedIconEngine final : public QIconEngine {
public:
    explicit ThemedIconEngine(QString file) : file_(std::move(file)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIconEngine(file_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode,
               QIcon::State state) override {
        const QSize pixels = area.size() * painter->device()->devicePixelRatioF();
        painter->drawPixmap(area, pixmap(pixels, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QString colour = QApplication::palette().color(group, QPalette::ButtonText).name();
        const int side = std::min(size.width(), size.height());
        const QString key = file_ + colour + QString::number(side);
        QPixmap pixmap;
        QFile file(file_);
        if (side <= 0 || QPixmapCache::find(key, &pixmap) || !file.open(QIODevice::ReadOnly)) {
            return pixmap;
        }
        pixmap = QPixmap(side, side);
        pixmap.fill(Qt::transparent);
        {
            QPainter painter(&pixmap);
            QSvgRenderer(file.readAll().replace("currentColor", colour.toLatin1()))
                .render(&painter);
        }
        QPixmapCache::insert(key, pixmap);
        return pixmap;
    }

private:
    QString file_;
};

QBoxLayout* filled(QBoxLayout* box, std::initializer_list<LayoutItem> items) {
    for (const LayoutItem& item : items) {
        if (item.widget != nullptr) box->addWidget(item.widget, item.share);
        if (item.layout != nullptr) box->addLayout(item.layout, item.share);
        if (item.widget == nullptr && item.layout == nullptr) box->addStretch();
    }
    return box;
}

} // namespace

QBoxLayout* columnOf(QWidget* owner, std::initializer_list<LayoutItem> items) {
    return filled(new QVBoxLayout(owner), items);
}

QBoxLayout* rowOf(QWidget* owner, std::initializer_list<LayoutItem> items) {
    return filled(new QHBoxLayout(owner), items);
}

QDialogButtonBox* closingButtons(QDialog& dialog) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

QIcon themedIcon(const QString& name) {
    return QIcon(new ThemedIconEngine(":/icons/" + name + ".svg"));
}

QAction* makeAction(QObject* parent, const ActionSpec& spec) {
    auto* action = new QAction(spec.text, parent);
    if (!spec.icon.isEmpty()) action->setIcon(themedIcon(spec.icon));
    nameAction(*action, spec.keys, spec.help);
    return action;
}

QAction* addChoice(QActionGroup* group, const ActionSpec& spec,
                   const std::function<void()>& chosen) {
    QAction* action = group->addAction(makeAction(group->parent(), spec, chosen));
    action->setCheckable(true);
    return action;
}

void addToMenu(QMenu& menu, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        if (action != nullptr) {
            menu.addAction(action);
        } else {
            menu.addSeparator();
        }
    }
}

QToolButton* buttonFor(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

QLayout* buttonRow(const QList<QAction*>& actions) {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QAction* action : actions)
        row->addWidget(buttonFor(action));
    row->addStretch();
    return row;
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus); // Tab goes to what is in it, which scrolls into view.
    area->setWidget(content);
    return area;
}

QComboBox* narrowBox(const QStringList& items) {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    box->setMaxVisibleItems(16);
    box->view()->setMinimumWidth(box->fontMetrics().averageCharWidth() * 22);
    box->addItems(items);
    return box;
}

QString plainToolTip(const QString& text) {
    return "<qt style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</qt>";
}

QString plainMenuText(const QString& text) {
    return text.simplified().replace('&', "&&");
}

} // namespace waysmith::editor
