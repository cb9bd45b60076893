#include "modes/play/unit_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/controls.hpp"
#include "inspect/plain_label.hpp"
#include "modes/play/locks.hpp"
#include "modes/play/play_words.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/geometry/vectors.hpp>
#include <waysmith/tools/authoring/painting.hpp>

#include <QComboBox>
#include <QHeaderView>

namespace waysmith::editor {

UnitPage::UnitPage(PlaySession& session, Camera& camera)
    : session_(session),
      orders_(new QWidget),
      list_(new RowTable(tr("Agents"), {tr("Agent"), tr("Doing")})),
      summary_(wrappedLabel(tr("Selected agents"))),
      facts_(new RowTable(tr("The selected agent"), {tr("Fact"), tr("Value")})),
      object_(new QWidget),
      form_(new PropertyForm(session.workspace(), tr("Edit Object"))) {
    makeCommands();
    auto* marching = new ControlForm;
    QComboBox* formation =
        marching->addChoice(tr("March as"), PropertyWords::of("formation").choices);
    formation->setToolTip(tr("For the next order"));
    connect(formation, &QComboBox::currentIndexChanged, this,
            [this](int index) { session_.formation = static_cast<Formation>(index); });
    list_->setAdvice(
        tr("Nobody yet. Press N for a crowd, or place guards and players in Sight mode."));
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list_->setMinimumHeight(90);
    facts_->horizontalHeader()->hide();
    facts_->setTextAlignment(Qt::AlignLeft);
    facts_->stretchOnly(1, tr("Keys found"));
    facts_->fixHeight(9);
    auto* agents = new QVBoxLayout(orders_);
    agents->setContentsMargins({});
    agents->addWidget(list_, 1);
    agents->addLayout(marching);
    agents->addLayout(buttonRow({selectAll_, halt_, debug_}));
    agents->addWidget(summary_);
    agents->addWidget(facts_);

    form_->setWords({{"speed", {tr("Speed"), tr(" cells/s")}},
                     {"profile", {tr("Profile")}},
                     {"team", {tr("Team"), {}, tr("For its colour, and for skills")}}});
    form_->setSubject([this](Level& level) {
        if (session_.chosen() == nullptr) return Properties();
        Properties properties = propertiesOf(
            *std::ranges::find(level.objects, session_.chosen()->id, &LevelObject::id));
        std::erase_if(properties,
                      [](const Property& property) { return property.key == "facing"; });
        return properties;
    });
    auto* properties = new QVBoxLayout(object_);
    properties->setContentsMargins({});
    properties->addWidget(form_);
    properties->addLayout(buttonRow({remove_}));
    properties->addWidget(hintLabel(tr("Click the ground to get back to the agents.")));
    properties->addStretch();

    columnOf(this, {orders_, object_});
    connect(list_, &RowTable::rowChosen, this,
            [this](int row) { session_.select({static_cast<AgentId>(row)}); });
    connect(list_, &RowTable::rowActivated, this,
            [this, &camera](int row) { camera.centreOn(session_.agents()[row].at); });
    connect(&session, &PlaySession::changed, this, &UnitPage::showChoice);
    showChoice();
}

void UnitPage::makeCommands() {
    selectAll_ = makeAction(
        this, {tr("Select &All Agents"), "select-block", {Qt::CTRL | Qt::Key_A}}, [this] {
            std::vector<AgentId> all;
            for (const Agent& agent : session_.agents()) {
                if (agent.isAbout())
                    all.push_back(static_cast<AgentId>(&agent - session_.agents().data()));
            }
            session_.select(std::move(all));
        });
    selectAll_->setIconText(tr("All"));
    halt_ =
        makeAction(this, {tr("Halt"), "pause", {Qt::Key_K}, tr("Cancels their orders")}, [this] {
            session_.apply([agents = session_.selection()](Simulation& simulation) {
                simulation.halt(agents);
            });
        });
    debug_ = makeAction(this, {tr("&Open Its Search in the Debugger"), "search", {Qt::Key_O}},
                        [this] { openSearch(); });
    debug_->setIconText(tr("Debug"));
    remove_ = makeAction(this, {tr("&Delete Object"), "remove", {Qt::Key_Delete}}, [this] {
        session_.workspace().document().edit(
            tr("Delete Object"),
            [id = session_.chosen()->id](Level& level) { removeObject(level, id); });
        session_.choose({});
    });
}

void UnitPage::setActive(bool active) {
    isActive_ = active;
    showChoice();
}

void UnitPage::openSearch() {
    const AgentId id = *session_.frame().asked.agent;
    const Query query = *session_.frame().search;
    Workspace& workspace = session_.workspace();
    Route& route = workspace.route();
    route.setEnds({query.start, query.goal});
    route.setProfileNamed(session_.agent(id).profile);
    route.setAlgorithm(AlgorithmChoice::of(query.algorithm));
    route.setOptions(query);
    if (const std::vector<std::string>& keys = session_.frame().keys; !keys.empty()) {
        Profile profile = route.profile();
        profile.keys.insert(profile.keys.end(), keys.begin(), keys.end());
        if (const auto map = costMapWith(workspace.level(), profile))
            route.showGameSearch({{Question::Kind::Path, query}, *map, profile.name},
                                 {query.start, query.goal});
    }
    // After the shell has made this mode active, as it does for each of a mode's commands.
    QMetaObject::invokeMethod(&workspace, &Workspace::debuggerWanted, Qt::QueuedConnection);
}

void UnitPage::showChoice() {
    const auto& selection = session_.selection();
    const bool isOne = selection.size() == 1;
    selectAll_->setEnabled(isActive_ && !session_.agents().empty());
    halt_->setEnabled(isActive_ && !selection.empty());
    debug_->setEnabled(isActive_ && isOne && session_.frame().asked.agent == selection[0] &&
                       session_.frame().search);
    remove_->setEnabled(isActive_ && session_.chosen() != nullptr);
    object_->setVisible(session_.chosen() != nullptr);
    orders_->setVisible(session_.chosen() == nullptr);
    if (std::exchange(shown_, session_.chosen()) != session_.chosen()) form_->refresh();
    if (!isVisible()) return;

    list_->setRows(static_cast<int>(session_.agents().size()), [this](int row) -> RowTable::Row {
        if (row >= std::ssize(session_.agents())) return {};
        const Agent& agent = session_.agents()[row];
        return {{PlayWords::nameOf(agent, static_cast<AgentId>(row)),
                 PlayWords::doingOf(agent, session_.frame(), session_.workspace().level())},
                agent.isAbout() ? RowTable::Tone::Usual : RowTable::Tone::Quiet};
    });
    list_->markRow(isOne ? std::optional(static_cast<int>(selection[0])) : std::nullopt);
    facts_->setVisible(isOne);
    summary_->setVisible(!isOne);
    summary_->setText(
        selection.empty()
            ? tr("Select one agent to see its path and steering, or many to send them.")
            : tr("%1 selected. Right-click the map to send them.")
                  .arg(countText(selection.size())));
    if (isOne) showFacts(selection[0]);
}

void UnitPage::showFacts(AgentId id) {
    const Agent& agent = session_.agent(id);
    const auto motion = [](Point velocity) {
        return lengthOf(velocity) < 0.05
                   ? tr("none")
                   : tr("%1 cells/s at %2°")
                         .arg(costText(lengthOf(velocity), 1), costText(angleOf(velocity), 0));
    };
    const PlayFrame& frame = session_.frame();
    const QString keys = frame.asked.agent == id && !frame.keys.empty()
                             ? QString::fromStdString(joined(frame.keys, ", "))
                             : tr("none");
    facts_->setRows(
        {{{tr("State"), PlayWords::doingOf(agent, frame, session_.workspace().level())}},
         {{tr("Goal"),
           agent.goal ? cellText(*agent.goal, session_.workspace().level().grid) : tr("none")}},
         {{tr("Plan"), PlayWords::of(agent.plan)}},
         {{tr("Wish"), motion(agent.wanted)}},
         {{tr("Motion"), motion(agent.velocity)}},
         {{tr("Team"), QString::fromStdString(agent.team)}},
         {{tr("Profile"), QString::fromStdString(agent.profile.empty() ? std::string(defaultProfile)
                                                                       : agent.profile)}},
         {{tr("Keys found"), keys}},
         {{tr("Health"), costText(agent.vitals.health)}}});
}

} // namespace waysmith::editor
