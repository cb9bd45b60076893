#include "inspect/page_tabs.hpp"

#include "inspect/actions.hpp"

#include <QScrollArea>
#include <QTabBar>

namespace waysmith::editor {

PageTabs::PageTabs(const QString& name) {
    setDocumentMode(true);
    setAccessibleName(name);
    tabBar()->setAccessibleName(name);
    tabBar()->setUsesScrollButtons(false);
    tabBar()->setElideMode(Qt::ElideNone);
}

void PageTabs::addPage(QWidget* page, const QString& title, const QList<QAction*>& commands) {
    pages_ << page;
    addTab(scrolling(page), title);
    for (const QAction* command : commands)
        connect(command, &QAction::triggered, this, [this, page] { turnTo(page); });
}

void PageTabs::turnTo(const QWidget* page) {
    setCurrentIndex(static_cast<int>(pages_.indexOf(page)));
}

} // namespace waysmith::editor
