// A box that chooses one of a level's skills or tables, with buttons that add and delete them.
#pragma once

#include "document/unused_name.hpp"
#include "document/workspace.hpp"
#include "inspect/actions.hpp"

#include <QAction>
#include <QComboBox>
#include <QHBoxLayout>
#include <QToolButton>

namespace waysmith::editor {

template <class Entry>
class ListChooser final : public QWidget {
public:
    struct Words {
        QString name{};
        QString add{};
        QString remove{};
        QString pattern{}; ///< For a new one's name, with %1 for a number.
    };

    /// `onChoice` is also called after any edit of the level but painting.
    ListChooser(Workspace& workspace, std::vector<Entry> Level::*list, Entry blank,
                const Words& words, std::function<void()> onChoice)
        : workspace_(workspace), list_(list), box_(narrowBox()), onChoice_(std::move(onChoice)) {
        add_ = makeAction(this, {words.add, "add"}, [this, words, fresh = std::move(blank)] {
            const bool isAdded = workspace_.document().edit(words.add, [&](Level& level) {
                const std::string name = unusedName(level.*list_, words.pattern);
                (level.*list_).emplace_back(fresh).name = name;
            });
            if (isAdded) box_->setCurrentIndex(box_->count() - 1);
            onChoice_();
        });
        remove_ = makeAction(this, {words.remove, "remove"}, [this, words] {
            workspace_.document().edit(words.remove, [this](Level& level) {
                (level.*list_).erase((level.*list_).begin() + box_->currentIndex());
            });
        });
        box_->setAccessibleName(words.name);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->setSpacing(2);
        row->addWidget(box_, 1);
        for (QAction* action : commands()) {
            QToolButton* button = buttonFor(action);
            button->setToolButtonStyle(Qt::ToolButtonIconOnly);
            row->addWidget(button);
        }
        connect(box_, &QComboBox::activated, this, [this] { onChoice_(); });
        connect(&workspace, &Workspace::levelChanged, this, [this](const LevelChange& change) {
            if (change.onlyCells()) return;
            fill();
            onChoice_();
        });
        fill();
    }

    [[nodiscard]] QList<QAction*> commands() const { return {add_, remove_}; }
    [[nodiscard]] std::size_t index() const {
        return static_cast<std::size_t>(std::max(box_->currentIndex(), 0));
    }
    /// Null if the level has none.
    template <class AnyLevel>
    [[nodiscard]] auto* chosenIn(AnyLevel& level) const {
        return index() < (level.*list_).size() ? &(level.*list_)[index()] : nullptr;
    }

private:
    void fill() {
        const int before = box_->currentIndex();
        box_->clear();
        for (const Entry& entry : workspace_.level().*list_)
            box_->addItem(QString::fromStdString(entry.name));
        box_->setCurrentIndex(std::min(std::max(before, 0), box_->count() - 1));
        box_->setEnabled(box_->count() > 0);
        remove_->setEnabled(box_->count() > 0);
    }

    Workspace& workspace_;
    std::vector<Entry> Level::*list_;
    QComboBox* box_;
    std::function<void()> onChoice_;
    QAction* add_ = nullptr;
    QAction* remove_ = nullptr;
};

} // namespace waysmith::editor
