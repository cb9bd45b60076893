#include "modes/play/skill_page.hpp"

#include "inspect/plain_label.hpp"
#include "modes/play/play_words.hpp"

namespace waysmith::editor {
namespace {

Properties propertiesThatApply(Skill& skill) {
    using Kind = Skill::Area;
    const bool hops = skill.area == Kind::Single || skill.area == Kind::Chain;
    const std::map<std::string_view, bool> applies{
        {"radius", hops || skill.area == Kind::Circle},
        {"angle", skill.area == Kind::Sector},
        {"length", skill.area == Kind::Rectangle},
        {"width", skill.area == Kind::Rectangle || skill.area == Kind::Line},
        {"order", !hops},
        {"limit", skill.area != Kind::Single}};
    Properties properties = propertiesOf(skill);
    std::erase_if(properties, [&](const Property& property) {
        return applies.contains(property.key) && !applies.at(property.key);
    });
    return properties;
}

} // namespace

SkillPage::SkillPage(PlaySession& session, SkillTool& tool)
    : session_(session),
      tool_(tool),
      form_(new PropertyForm(session.workspace(), tr("Edit Skill"))),
      chooser_(
          new ListChooser<Skill>(session.workspace(), &Level::skills, {},
                                 {tr("Skill"), tr("Add Skill"), tr("Delete Skill"), tr("skill %1")},
                                 [this] {
                                     tool_.setSkill(chooser_->index());
                                     form_->refresh();
                                 })),
      summary_(wrappedLabel(tr("Whom the skill hits"))),
      verdicts_(new RowTable(tr("Verdicts"), {tr("Unit"), tr("Health"), tr("Verdict")})),
      cast_(makeAction(
          this, {tr("&Cast the Skill"), "skill", {Qt::Key_X}, tr("Deals its damage in this run")},
          [this] { tool_.cast(); })) {
    cast_->setIconText(tr("Cast"));
    form_->setWords(
        {{"range", {tr("Range"), {}, tr("From the caster, in cells. A further aim is pulled in.")}},
         {"radius",
          {tr("Radius"), {}, tr("Round the aim; along a chain, round each unit that is hit")}},
         {"angle", {tr("Angle"), tr("°"), tr("The sector's whole width")}},
         {"length", {tr("Length"), {}, tr("Along the aim")}},
         {"width", {tr("Width"), {}, tr("Across the aim")}}});
    form_->setSubject([this](Level& level) {
        Skill* skill = chooser_->chosenIn(level);
        return skill != nullptr ? propertiesThatApply(*skill) : Properties();
    });
    verdicts_->stretchOnly(2, tr("agent 888"));
    verdicts_->setMinimumHeight(110);
    verdicts_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QBoxLayout* outcome = rowOf(nullptr, {{summary_, 1}, buttonFor(cast_)});
    columnOf(this, {chooser_, form_, outcome, {verdicts_, 1}});
    connect(&tool, &SkillTool::aimed, this, &SkillPage::showVerdicts);
}

void SkillPage::showVerdicts() {
    cast_->setEnabled(tool_.aiming().has_value());
    if (!isVisible()) return;
    const Targets& targets = tool_.targets();
    std::vector<std::size_t> listed = targets.hits;
    for (const auto& [index, verdict] : targets.verdicts) {
        if (verdict != Verdict::Hit) listed.push_back(index);
    }
    const bool isAimed = session_.frame().asked.aiming.has_value();
    for (std::size_t index = 0; index < session_.agents().size() && isAimed; ++index) {
        if (!targets.verdicts.contains(index) &&
            session_.agents()[index].state != Agent::State::Left)
            listed.push_back(index);
    }
    if (tool_.skill() == nullptr) {
        summary_->setText(tr("Add a skill with +."));
    } else if (!tool_.aiming()) {
        summary_->setText(tr("Click the map to aim."));
    } else {
        summary_->setText(tr("%1 hit, %2 left out in the area")
                              .arg(countText(targets.hits.size()),
                                   countText(targets.verdicts.size() - targets.hits.size())));
    }
    const int count = static_cast<int>(listed.size());
    verdicts_->setRows(count, [this, rows = std::move(listed)](int row) -> RowTable::Row {
        const std::size_t index = rows.at(row);
        if (index >= session_.agents().size()) return {};
        const Agent& agent = session_.agents()[index];
        const Verdict verdict = tool_.targets().verdictOn(index);
        return {{PlayWords::nameOf(agent, static_cast<AgentId>(index)),
                 costText(agent.vitals.health), PlayWords::of(verdict)},
                verdict == Verdict::Hit ? RowTable::Tone::Usual : RowTable::Tone::Quiet};
    });
}

} // namespace waysmith::editor
