#include "modes/search/break_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolButton>

namespace waysmith::editor {

BreakPage::BreakPage(SearchSession& session, QAction* toggle)
    : session_(session),
      quantity_(new QComboBox),
      relation_(new QComboBox),
      value_(new QDoubleSpinBox),
      condition_(addCheck(tr("a cell is expanded with"))),
      flags_{{addCheck(tr("a cell's parent changes")), &Breakpoints::onParentChange},
             {addCheck(tr("a closed cell is reopened")), &Breakpoints::onReopening},
             {addCheck(tr("f falls from one step to the next")), &Breakpoints::onFallingF},
             {addCheck(tr("h is above the true cost to the goal")), &Breakpoints::onOverestimate}},
      cells_(new RowTable(tr("Breakpoints"), {tr("or one of these cells changes")})) {
    quantity_->addItems({tr("g"), tr("h"), tr("f")});
    quantity_->setCurrentIndex(static_cast<int>(Quantity::F));
    quantity_->setAccessibleName(tr("Quantity"));
    relation_->addItems({tr("at least"), tr("at most")});
    relation_->setAccessibleName(tr("Relation"));
    value_->setRange(0, 1e9);
    value_->setAccessibleName(tr("Value"));
    cells_->setAdvice(tr("Right-click a cell on the map to stop there."));

    auto* terms = new QHBoxLayout;
    terms->addSpacing(22);
    terms->addWidget(quantity_);
    terms->addWidget(relation_);
    terms->addWidget(value_, 1);
    QAction* clear = makeAction(this, {tr("Clear Cells"), "remove"}, [this] {
        Breakpoints breakpoints = session_.breakpoints();
        breakpoints.cells.clear();
        session_.setBreakpoints(breakpoints);
    });
    QBoxLayout* buttons = rowOf(nullptr, {buttonFor(toggle), buttonFor(clear)});
    buttons->addStretch();
    QBoxLayout* column =
        columnOf(this, {new QLabel(tr("Play and Run to End stop when")), condition_, terms});
    for (const auto& [box, flag] : flags_)
        column->addWidget(box);
    column->addWidget(cells_, 1);
    column->addLayout(buttons);

    const auto useCondition = [this] {
        condition_->setChecked(true);
        apply();
    };
    connect(quantity_, &QComboBox::activated, this, useCondition);
    connect(relation_, &QComboBox::activated, this, useCondition);
    connect(value_, &QDoubleSpinBox::valueChanged, this, useCondition);
    connect(cells_, &RowTable::rowChosen, this,
            [this](int row) { session_.select(session_.breakpoints().cells.at(row)); });
    connect(&session, &SearchSession::breakpointsChanged, this, &BreakPage::showBreakpoints);
    connect(&session, &SearchSession::selectionChanged, this, &BreakPage::showBreakpoints);
}

QCheckBox* BreakPage::addCheck(const QString& text) const {
    auto* box = new QCheckBox(text);
    box->setAccessibleName(text);
    connect(box, &QCheckBox::clicked, this, &BreakPage::apply);
    return box;
}

void BreakPage::apply() {
    Breakpoints breakpoints{session_.breakpoints().cells};
    if (condition_->isChecked()) {
        breakpoints.condition = {static_cast<Quantity>(quantity_->currentIndex()),
                                 static_cast<Condition::Relation>(relation_->currentIndex()),
                                 value_->value()};
    }
    for (const auto& [box, flag] : flags_)
        breakpoints.*flag = box->isChecked();
    session_.setBreakpoints(std::move(breakpoints));
}

void BreakPage::showBreakpoints() {
    const Breakpoints& breakpoints = session_.breakpoints();
    for (const auto& [box, flag] : flags_)
        box->setChecked(breakpoints.*flag);
    condition_->setChecked(breakpoints.condition.has_value());
    if (const std::optional<Condition>& condition = breakpoints.condition) {
        const QSignalBlocker quiet(value_);
        quantity_->setCurrentIndex(static_cast<int>(condition->quantity));
        relation_->setCurrentIndex(static_cast<int>(condition->relation));
        if (value_->value() != condition->value) value_->setValue(condition->value);
    }
    std::vector<RowTable::Row> rows;
    std::optional<int> selected;
    for (const Cell cell : session_.breakpoints().cells) {
        if (cell == session_.selected()) selected = static_cast<int>(rows.size());
        rows.push_back({{cellText(cell, session_.workspace().level().grid)}});
    }
    cells_->setRows(std::move(rows));
    cells_->markRow(selected);
}

} // namespace waysmith::editor
