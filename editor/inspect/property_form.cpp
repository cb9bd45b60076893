#include "inspect/property_form.hpp"

#include "inspect/plain_label.hpp"

#include <QCoreApplication>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace waysmith::editor {
namespace {

const Property* counterpartIn(const Properties& properties, const Property& wanted) {
    const auto found = std::ranges::find(properties, wanted.key, &Property::key);
    return found != properties.end() && found->value.index() == wanted.value.index() ? &*found
                                                                                     : nullptr;
}

} // namespace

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
    const Properties properties = commonProperties(copy);
    decltype(shape_) shape;
    for (const Property& property : properties)
        shape.emplace_back(property.key, property.value.index(), property.highest);
    if (std::exchange(shape_, shape) != shape) rebuild(properties);
    for (std::size_t index = 0; index < properties.size(); ++index)
        editors_[index].show(properties[index], copy);
    if (others_) showDifferences(properties);
}

Properties PropertyForm::commonProperties(Level& level) {
    Properties common = subject_ ? subject_(level) : Properties();
    differing_.clear();
    if (!others_) return common;
    others_(level, [&](const Properties& other) {
        std::erase_if(common, [&](const Property& own) {
            const Property* same = counterpartIn(other, own);
            if (same != nullptr && !holdSame(own, *same)) differing_.emplace(own.key);
            return same == nullptr;
        });
    });
    return common;
}

void PropertyForm::showDifferences(const Properties& properties) {
    for (std::size_t index = 0; index < properties.size(); ++index) {
        const PropertyWords words = wordsFor(properties[index].key);
        const bool differs = differing_.contains(properties[index].key);
        labels_[index]->setText(differs ? tr("%1 ≠").arg(words.label) : words.label);
        labels_[index]->setToolTip(differs ? tr("They differ in this. What you enter goes to all.")
                                           : words.help);
    }
}

PropertyWords PropertyForm::wordsFor(std::string_view key) const {
    const auto own = words_.find(key);
    return own != words_.end() ? own->second : PropertyWords::of(key);
}

void PropertyForm::rebuild(const Properties& properties) {
    editors_.clear();
    labels_.clear();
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
        // A number box says nothing when the value that it shows is entered again.
        if (const auto* line = widget->findChild<QLineEdit*>({}, Qt::FindDirectChildrenOnly))
            connect(line, &QLineEdit::returnPressed, this,
                    [this, onEdit, key = std::string(property.key)] {
                        if (differing_.contains(key)) onEdit();
                    });
        if (const auto* text = qobject_cast<QLineEdit*>(widget))
            connect(text, &QLineEdit::returnPressed, this, &PropertyForm::leaveField,
                    Qt::QueuedConnection);
        QLabel* label = labels_.emplace_back(new QLabel(words.label));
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
            const Properties properties = commonProperties(level);
            if (index < properties.size()) complaint = editor.store(properties[index]);
            if (others_ && index < properties.size() && complaint.isEmpty())
                others_(level, [&, &edited = properties[index]](const Properties& other) {
                    copyValue(edited, *counterpartIn(other, edited));
                });
            if (followUp_) followUp_(workspace_.level(), level);
        });
    if (!complaint.isEmpty()) emit workspace_.editRefused(complaint);
    refresh();
}

void PropertyForm::leaveField() {
    // Escape makes the main window give the focus to the map, but would close a dialog.
    QKeyEvent escape(QEvent::KeyPress, Qt::Key_Escape, Qt::NoModifier);
    if (!window()->inherits("QDialog")) QCoreApplication::sendEvent(this, &escape);
}

} // namespace waysmith::editor
