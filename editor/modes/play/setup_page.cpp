#include "modes/play/setup_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/controls.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>

namespace waysmith::editor {

PlaySetupPage::PlaySetupPage(PlaySession& session, AgentOverlay& overlay, QAction* tickTimes)
    : session_(session), totals_(new RowTable(tr("Totals"), {tr("So far"), {}})) {
    auto* settings = new PropertyForm(session.workspace(), tr("Edit Play Settings"));
    settings->setSubject([](Level& level) { return propertiesOf(level.play); });
    auto* looks = new ControlForm;
    QComboBox* shading =
        looks->addChoice(tr("Shade by"), {tr("Nothing"), tr("Traffic"), tr("The scouts' fog")});
    const auto addTick = [&](const QString& name, bool AgentOverlay::*flag) {
        connect(looks->addTick(name, true), &QCheckBox::toggled, this,
                [this, &overlay, flag](bool on) {
                    overlay.*flag = on;
                    emit looksChanged();
                });
    };
    addTick(tr("Vision cones"), &AgentOverlay::showsCones);
    addTick(tr("Where agents got stuck"), &AgentOverlay::showsJams);
    traffic_ = makeAction(this, {tr("&Traffic Heat Map"), "traffic", {Qt::Key_T}},
                          [shading](bool on) { shading->setCurrentIndex(on ? 1 : 0); });
    traffic_->setCheckable(true);
    connect(shading, &QComboBox::currentIndexChanged, this, [this](int index) {
        session_.setShading(static_cast<Shading>(index));
        traffic_->setChecked(static_cast<Shading>(index) == Shading::Traffic);
    });
    totals_->horizontalHeader()->hide();
    totals_->setTextAlignment(Qt::AlignLeft);
    totals_->fixHeight(5);
    QBoxLayout* column = columnOf(this, {settings, headingLabel(tr("On the map")), looks});
    QLabel* noFog =
        hintLabel(tr("Play keeps fog only for a team with a unit that has Explores ticked. "
                     "Sight mode's Fog tab shows any team's, with the level's events."));
    noFog->hide();
    column->addWidget(noFog);
    connect(&session, &PlaySession::changed, noFog, [noFog, &session] {
        noFog->setVisible(session.frame().asked.shading == Shading::Fog &&
                          !session.frame().shading);
    });
    column->addWidget(headingLabel(tr("Up to this tick")));
    column->addWidget(totals_);
    auto* plots = new ControlForm;
    QCheckBox* plotsTimes = plots->addTick(tr("Plot tick times"), false);
    connect(plotsTimes, &QCheckBox::toggled, tickTimes, &QAction::setChecked);
    connect(tickTimes, &QAction::toggled, plotsTimes, &QCheckBox::setChecked);
    column->addLayout(plots);
    column->addStretch();
    connect(&session, &PlaySession::changed, this, &PlaySetupPage::showTotals);
}

void PlaySetupPage::showTotals() {
    const PlayFrame& frame = session_.frame();
    if (!isVisible()) return;
    TickRecord sum;
    for (const TickRecord& record : std::span(frame.records).first(frame.tick)) {
        sum.searches += record.searches;
        sum.cacheHits += record.cacheHits;
        sum.expanded += record.expanded;
        sum.milliseconds += record.milliseconds;
    }
    totals_->setRows(
        {{{tr("Searches"), countText(sum.searches)}},
         {{tr("Cache hits"), countText(sum.cacheHits)}},
         {{tr("Cells expanded"), countText(sum.expanded)}},
         {{tr("Mean tick"), tr("%1 ms").arg(costText(sum.milliseconds / std::max(frame.tick, 1)))}},
         {{tr("Stuck marks"), countText(frame.stuckMarks.size())}}});
}

} // namespace waysmith::editor
