#include "modes/paint/link_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QDialog>
#include <QHeaderView>
#include <QListWidget>

namespace waysmith::editor {
namespace {

struct LinkModel final : LevelTableModel {
    enum Column : std::uint8_t { Ends, Price, OneWay, Profiles, ColumnCount };

    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QSize tableSize() const override {
        return {ColumnCount, static_cast<int>(level().links.size())};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
        return QStringList{tr("Link"), tr("Cost"), tr("One way"), tr("For")}.value(section);
    }

    [[nodiscard]] QVariant cell(int row, int column, int role) const override {
        const Link& link = level().links[row];
        if (column == OneWay) return checkState(link.oneWay, role);
        if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
        if (column == Ends)
            return cellText(link.from, level().grid) + (link.oneWay ? " → " : " ↔ ") +
                   cellText(link.to, level().grid);
        if (column == Price) return QString::number(link.cost, 'g', 12);
        QStringList names;
        std::ranges::transform(link.profiles, std::back_inserter(names), QString::fromStdString);
        return names.isEmpty() ? tr("all") : names.join(", ");
    }

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        const Qt::ItemFlags usual = LevelTableModel::flags(index);
        if (index.column() == OneWay) return usual | Qt::ItemIsUserCheckable;
        return index.column() == Price ? usual | Qt::ItemIsEditable : usual;
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        return edit(tr("Edit Link"), [&](Level& level) {
            Link& link = level.links.at(index.row());
            if (index.column() == OneWay) {
                link.oneWay = value.toInt() == Qt::Checked;
            } else {
                link.cost = value.toString().replace(',', '.').toDouble();
            }
        });
    }
};

} // namespace

LinkPage::LinkPage(Workspace& workspace) : TablePage(tr("Links"), new LinkModel(workspace)) {
    const int digit = fontMetrics().horizontalAdvance('0');
    table().setColumnWidth(LinkModel::Ends, 17 * digit);
    table().setColumnWidth(LinkModel::Price, 6 * digit);
    table().setColumnWidth(LinkModel::OneWay, 9 * digit);
    table().horizontalHeader()->setSectionResizeMode(LinkModel::Profiles, QHeaderView::Stretch);

    const auto editChosen = [this](const QString& name, auto change) {
        return [this, name, change] {
            this->workspace().document().edit(
                name, [&](Level& level) { change(level.links, table().currentIndex().row()); });
        };
    };
    addCommand(makeAction(this, {tr("Link's Profiles…"), "rename"}, [this] { chooseProfiles(); }),
               tr("For…"));
    addCommand(makeAction(this, {tr("Reverse Link"), "undo"},
                          editChosen(tr("Reverse Link"),
                                     [](auto& links, int row) {
                                         std::swap(links.at(row).from, links.at(row).to);
                                     })),
               tr("Reverse"));
    addCommand(
        makeAction(this, {tr("Remove Link"), "remove"},
                   editChosen(tr("Remove Link"),
                              [](auto& links, int row) { links.erase(links.begin() + row); })),
        tr("Remove"));

    connect(&table(), &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.column() == LinkModel::Profiles) chooseProfiles();
    });
    follow(&Level::links);
}

void LinkPage::chooseProfiles() {
    const int row = table().currentIndex().row();
    const std::vector<std::string> names = workspace().level().profileNames();
    QDialog dialog(this);
    dialog.setWindowTitle(tr("Link's Profiles"));
    auto* list = new QListWidget;
    for (const std::string& name : names) {
        auto* item = new QListWidgetItem(QString::fromStdString(name), list);
        item->setCheckState(std::ranges::count(workspace().level().links.at(row).profiles, name) > 0
                                ? Qt::Checked
                                : Qt::Unchecked);
    }
    auto* buttons = closingButtons(dialog);
    columnOf(
        &dialog,
        {hintLabel(tr("Only the ticked profiles may use the link. With none ticked, all may.")),
         list, buttons});
    if (dialog.exec() != QDialog::Accepted) return;

    workspace().document().edit(tr("Edit Link"), [&](Level& level) {
        std::vector<std::string>& chosen = level.links.at(row).profiles;
        chosen.clear();
        for (int index = 0; index < list->count(); ++index) {
            if (list->item(index)->checkState() == Qt::Checked) chosen.push_back(names[index]);
        }
    });
}

void LinkPage::showState() {
    TablePage::showState();
    setAdvice(workspace().level().links.empty()
                  ? tr("A link is a ladder, a teleporter or a jump. Press J and drag from one cell "
                       "to another.")
                  : tr("Double-click a cost to edit it. Press J to draw more."));
}

} // namespace waysmith::editor
