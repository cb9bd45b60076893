#include "inspect/property_form.hpp"

#include "inspect/plain_label.hpp"

#include <QFormLayout>

namespace waysmith::editor {

PropertyForm::PropertyForm(Workspace& workspace, QString editName, Flow flow)
    : workspace_(workspace), editName_(std::move(editName)), flow_(flow) {
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    connect(&workspace, &Workspace::levelChanged, this, [this](const LevelChange& change) {
        if (!change.onlyCells()) refresh();
    });
}

void PropertyForm::setSubject(Subject subject) {
    subject_ = std::move(subject);
    refresh();
}

void PropertyForm::refresh() {
    if (!isVisible()) return;
    Level copy = workspace_.level();
    const Properties properties = subject_ ? subject_(copy) : Properties();
    decltype(shape_) shape;
    for (const Property& property : properties)
        shape.emplace_back(property.key, property.value.index(), property.highest);
    if (std::exchange(shape_, shape) != shape) rebuild(properties);
    for (std::size_t index = 0; index < properties.size(); ++index)
        editors_[index].show(properties[index], copy);
}

PropertyWords PropertyForm::wordsFor(std::string_view key) const {
    const auto own = words_.find(key);
    return own != words_.end() ? own->second : PropertyWords::of(key);
}

void PropertyForm::rebuild(const Properties& properties) {
    editors_.clear();
    if (QWidget* old = std::exchange(sheet_, new QWidget)) {
        old->setParent(nullptr);
        old->deleteLater(); // One of its widgets may be in the middle of a signal.
    }
    auto* form = flow_ == Flow::Down ? new QFormLayout(sheet_) : nullptr;
    auto* row = flow_ == Flow::Across ? new QHBoxLayout(sheet_) : nullptr;
    sheet_->layout()->setContentsMargins({});
    if (form != nullptr) form->setVerticalSpacing(3);
    for (const Property& property : properties) {
        const PropertyWords words = wordsFor(property.key);
        const auto onEdit = [this, sheet = sheet_, index = editors_.size()] {
            if (sheet == sheet_) commit(index);
        };
        QWidget* widget = editors_.emplace_back(PropertyEditor::of(property, words, onEdit)).widget;
        auto* label = new QLabel(words.label);
        label->setTextFormat(Qt::PlainText);
        label->setToolTip(words.help);
        if (row != nullptr) {
            row->addWidget(label);
            row->addWidget(widget, 1);
            continue;
        }
        if (!words.heading.isEmpty()) form->addRow(headingLabel(words.heading));
        form->addRow(label, widget);
    }
    layout()->addWidget(sheet_);
    sheet_->show();
}

void PropertyForm::commit(std::size_t index) {
    QString complaint;
    const PropertyEditor editor = editors_[index];
    workspace_.document().edit(
        tr("%1: %2").arg(editName_, wordsFor(std::get<0>(shape_[index])).label), [&](Level& level) {
            const Properties properties = subject_(level);
            if (index < properties.size()) complaint = editor.store(properties[index]);
            if (followUp_) followUp_(workspace_.level(), level);
        });
    if (!complaint.isEmpty()) emit workspace_.editRefused(complaint);
    refresh();
}

} // namespace waysmith::editor
