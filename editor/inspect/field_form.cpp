#include "inspect/field_form.hpp"

#include "inspect/plain_label.hpp"

#include <QFormLayout>

namespace waysmith::editor {

FieldForm::FieldForm(Workspace& workspace, QString editName, Flow flow)
    : workspace_(workspace), editName_(std::move(editName)), flow_(flow) {
    setLayout(new QVBoxLayout);
    layout()->setContentsMargins({});
    connect(&workspace, &Workspace::levelChanged, this, [this](const LevelChange& change) {
        if (!change.onlyCells()) refresh();
    });
}

void FieldForm::setSubject(Subject subject) {
    subject_ = std::move(subject);
    refresh();
}

void FieldForm::refresh() {
    if (!isVisible()) return;
    Level copy = workspace_.level();
    const Fields fields = subject_ ? subject_(copy) : Fields();
    decltype(shape_) shape;
    for (const Field& field : fields)
        shape.emplace_back(field.key, field.value.index(), field.highest);
    if (std::exchange(shape_, shape) != shape) rebuild(fields);
    for (std::size_t index = 0; index < fields.size(); ++index)
        editors_[index].show(fields[index], copy);
}

FieldWords FieldForm::wordsFor(std::string_view key) const {
    const auto own = words_.find(key);
    return own != words_.end() ? own->second : FieldWords::of(key);
}

void FieldForm::rebuild(const Fields& fields) {
    editors_.clear();
    if (QWidget* old = std::exchange(sheet_, new QWidget)) {
        old->setParent(nullptr);
        old->deleteLater(); // One of its widgets may be in the middle of a signal.
    }
    auto* form = flow_ == Flow::Down ? new QFormLayout(sheet_) : nullptr;
    auto* row = flow_ == Flow::Across ? new QHBoxLayout(sheet_) : nullptr;
    sheet_->layout()->setContentsMargins({});
    if (form != nullptr) form->setVerticalSpacing(3);
    for (const Field& field : fields) {
        const FieldWords words = wordsFor(field.key);
        const auto onEdit = [this, sheet = sheet_, index = editors_.size()] {
            if (sheet == sheet_) commit(index);
        };
        QWidget* widget = editors_.emplace_back(FieldEditor::of(field, words, onEdit)).widget;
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

void FieldForm::commit(std::size_t index) {
    QString complaint;
    const FieldEditor editor = editors_[index];
    workspace_.document().edit(
        tr("%1: %2").arg(editName_, wordsFor(std::get<0>(shape_[index])).label), [&](Level& level) {
            const Fields fields = subject_(level);
            if (index < fields.size()) complaint = editor.store(fields[index]);
            if (followUp_) followUp_(workspace_.level(), level);
        });
    if (!complaint.isEmpty()) emit workspace_.editRefused(complaint);
    refresh();
}

} // namespace waysmith::editor
