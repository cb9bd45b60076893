// The tabs of a mode's panel, which look and scroll alike in every mode.
#pragma once

#include <QTabWidget>

namespace waysmith::editor {

class PageTabs final : public QTabWidget {
public:
    /// The name is for screen readers.
    explicit PageTabs(const QString& name);

    /// It scrolls where the window is too short for it. Using one of `commands` turns to it.
    void addPage(QWidget* page, const QString& title, const QList<QAction*>& commands = {});
    void turnTo(const QWidget* page);
    [[nodiscard]] QWidget* currentPage() const { return pages_.value(currentIndex()); }

private:
    QList<QWidget*> pages_;
};

} // namespace waysmith::editor
