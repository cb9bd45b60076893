#include "modes/sight/custom_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QHeaderView>
#include <QTableWidget>

namespace waysmith::editor {
namespace {

CustomValue customValueFrom(const QString& text) {
    if (text == "true" || text == "false") return text == "true";
    if (text.size() >= 2 && text.startsWith('"') && text.endsWith('"'))
        return text.mid(1, text.size() - 2).toStdString();
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if (isNumber && std::isfinite(number)) return number;
    return text.toStdString();
}

/// Text that would be read back as something else is in quotes.
QString customText(const CustomValue& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value))
        return QString::number(*number, 'g', QLocale::FloatingPointShortest);
    const QString text = QString::fromStdString(std::get<std::string>(value));
    return customValueFrom(text) == value ? text : '"' + text + '"';
}

} // namespace

CustomPage::CustomPage(SightSession& session) : session_(session), table_(new QTableWidget(0, 2)) {
    table_->setAccessibleName(tr("Custom properties"));
    table_->setHorizontalHeaderLabels({tr("Name"), tr("Value")});
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->verticalHeader()->hide();
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    columnOf(this, {table_,
                    hintLabel(tr(
                        "Data for your game. Double-click the empty row to add one, and "
                        "clear a name to remove it. A value is a number, true, false or text."))});
    connect(table_, &QTableWidget::cellChanged, this, &CustomPage::commit);
    connect(&session, &SightSession::choiceChanged, this, [this] {
        table_->setRowCount(0); // What is half typed must not go to the next object.
        refresh();
    });
    session.workspace().onEditOf(
        this, [this] { refresh(); }, &Level::objects);
    refresh();
}

void CustomPage::refresh() {
    const QSignalBlocker quiet(table_);
    const LevelObject* object = session_.chosen();
    table_->setRowCount(object != nullptr ? static_cast<int>(object->properties.size()) + 1 : 0);
    if (object == nullptr) return;
    int row = 0;
    const auto showRow = [&](const QStringList& texts) {
        for (int column = 0; column < texts.size(); ++column) {
            if (table_->item(row, column) == nullptr)
                table_->setItem(row, column, new QTableWidgetItem);
            table_->item(row, column)->setText(texts[column]);
        }
        ++row;
    };
    for (const auto& [name, value] : object->properties)
        showRow({QString::fromStdString(name), customText(value)});
    showRow({QString(), QString()});
}

void CustomPage::commit(int row, int column) {
    const LevelObject* object = session_.chosen();
    if (object == nullptr) return;
    const auto& shown = object->properties;
    const std::string old = row < std::ssize(shown) ? std::next(shown.begin(), row)->first : "";
    std::string name = table_->item(row, 0)->text().trimmed().toStdString();
    if (name.empty() && column == 1) name = tr("property %1").arg(row + 1).toStdString();
    const CustomValue value = customValueFrom(table_->item(row, 1)->text());
    if (name != old && shown.contains(name)) {
        emit session_.workspace().editRefused(tr("another property has that name"));
    } else {
        session_.editSelected(tr("Edit Custom Property"), [&](LevelObject& edited) {
            // A new name leaves each object its own value.
            const auto own = edited.properties.extract(old);
            if (name.empty()) return;
            edited.properties.try_emplace(name, own && column == 0 ? own.mapped() : value);
        });
    }
    refresh();
}

} // namespace waysmith::editor
