#include "modes/paint/link_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QListWidget>
#include <QTableView>
#include <QVBoxLayout>

namespace waysmith::editor {

QSize LinkModel::tableSize() const {
    return {ColumnCount, static_cast<int>(level().links.size())};
}

QVariant LinkModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("Link"), tr("Cost"), tr("One way"), tr("For")}.value(section);
}

QVariant LinkModel::cell(int row, int column, int role) const {
    const Link& link = level().links[row];
    if (column == OneWay) return checkState(link.oneWay, role);
    if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
    if (column == Ends)
        return cellText(link.from) + (link.oneWay ? " → " : " ↔ ") + cellText(link.to);
    if (column == Price) return QString::number(link.cost, 'g', 12);
    QStringList names;
    std::ranges::transform(link.profiles, std::back_inserter(names), QString::fromStdString);
    return names.isEmpty() ? tr("all") : names.join(", ");
}

Qt::ItemFlags LinkModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags usual = LevelTableModel::flags(index);
    if (index.column() == OneWay) return usual | Qt::ItemIsUserCheckable;
    return index.column() == Price ? usual | Qt::ItemIsEditable : usual;
}

bool LinkModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    return edit(tr("Edit Link"), [&](Level& level) {
        Link& link = level.links.at(index.row());
        if (index.column() == OneWay) {
            link.oneWay = value.toInt() == Qt::Checked;
        } else {
            link.cost = value.toString().replace(',', '.').toDouble();
        }
    });
}

LinkPage::LinkPage(Workspace& workspace)
    : TablePage(tr("Links")), workspace_(workspace), model_(new LinkModel(workspace, this)) {
    model_->refresh();
    table().setModel(model_);
    const int digit = fontMetrics().horizontalAdvance('0');
    table().setColumnWidth(LinkModel::Ends, 15 * digit);
    table().setColumnWidth(LinkModel::Price, 6 * digit);
    table().setColumnWidth(LinkModel::OneWay, 9 * digit);
    table().horizontalHeader()->setSectionResizeMode(LinkModel::Profiles, QHeaderView::Stretch);

    const auto editChosen = [this](const QString& name, auto change) {
        return [this, name, change] {
            workspace_.document().edit(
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
    connect(table().selectionModel(), &QItemSelectionModel::currentChanged, this,
            &LinkPage::showState);
    connect(&workspace, &Workspace::levelChanged, this, [this](const LevelChange& change) {
        if (!change.links) return;
        model_->refresh();
        showState();
    });
    showState();
}

void LinkPage::chooseProfiles() {
    const int row = table().currentIndex().row();
    const std::vector<std::string> names = workspace_.level().profileNames();
    QDialog dialog(this);
    dialog.setWindowTitle(tr("Link's Profiles"));
    auto* list = new QListWidget;
    for (const std::string& name : names) {
        auto* item = new QListWidgetItem(QString::fromStdString(name), list);
        item->setCheckState(std::ranges::count(workspace_.level().links.at(row).profiles, name) > 0
                                ? Qt::Checked
                                : Qt::Unchecked);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(
        hintLabel(tr("Only the ticked profiles may use the link. With none ticked, all may.")));
    column->addWidget(list);
    column->addWidget(buttons);
    if (dialog.exec() != QDialog::Accepted) return;

    workspace_.document().edit(tr("Edit Link"), [&](Level& level) {
        std::vector<std::string>& chosen = level.links.at(row).profiles;
        chosen.clear();
        for (int index = 0; index < list->count(); ++index) {
            if (list->item(index)->checkState() == Qt::Checked) chosen.push_back(names[index]);
        }
    });
}

void LinkPage::showState() {
    for (QAction* command : commands())
        command->setEnabled(table().currentIndex().isValid());
    setAdvice(workspace_.level().links.empty()
                  ? tr("A link is a ladder, a teleporter or a jump. Press J and drag from one cell "
                       "to another.")
                  : tr("Double-click a cost to edit it. Press J to draw more."));
}

} // namespace waysmith::editor
