#include "modes/sight/fog_page.hpp"

#include "inspect/actions.hpp"
#include "modes/sight/provider_panel.hpp"
#include "overlays/ink.hpp"

#include <QComboBox>
#include <QFormLayout>

namespace waysmith::editor {
namespace {

FormatInfo fogFormat() {
    return {FogPage::tr("Fog of war"), {"wsfog"}};
}

std::array<std::size_t, 4> countStates(const Fog& fog) {
    std::array<std::size_t, 4> counts{};
    for (int y = fog.touched().top; y < fog.touched().bottom; ++y) {
        for (int x = fog.touched().left; x < fog.touched().right; ++x)
            ++counts[static_cast<std::size_t>(fog.stateAt({x, y}))];
    }
    return counts;
}

} // namespace

FogPage::FogPage(SightSession& session, const MapView& view, LevelFiles& files)
    : SightPage(session, tr("Fog")),
      view_(view),
      files_(files),
      owner_(narrowBox()),
      summary_(wrappedLabel(tr("Fog summary"))),
      hovered_(new PlainLabel),
      providers_(new ProviderPanel(session)),
      save_(makeAction(this, {tr("Save Fog…"), "save"}, [this] { save(); })),
      load_(makeAction(this,
                       {tr("Load Fog…"), "open", {}, tr("Start from what a saved fog remembers")},
                       [this] { load(); })),
      forget_(makeAction(this, {tr("Forget Loaded Fog"), "remove"},
                         [this] {
                             remembered_.reset();
                             restart();
                         })),
      marks_(
          [this](QPainter& painter, const Scene& scene) {
              if (snapshot_.unexplored)
                  ink::frameCell(painter, scene, *snapshot_.unexplored, ink::portal);
          },
          {{tr("nearest unexplored"), ink::portal, LegendEntry::Symbol::Frame}}) {
    owner_->setAccessibleName(tr("Whose fog"));
    hovered_->setAccessibleName(tr("Fog under the mouse"));
    hovered_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    save_->setIconText(tr("Save…"));
    load_->setIconText(tr("Load…"));
    forget_->setIconText(tr("Forget"));
    auto* form = new QFormLayout(this);
    form->addRow(tr("Whose"), owner_);
    form->addRow(summary_);
    form->addRow(hovered_);
    form->addRow(buttonRow(commands()));
    form->addRow(providers_);

    connect(owner_, &QComboBox::activated, this, &FogPage::restart);
    connect(&view, &MapView::hoverChanged, this, &FogPage::showHovered);
    connect(&session, &SightSession::scheduled, this, &FogPage::restart);
    connect(&session, &SightSession::changed, this, &FogPage::request);
    connect(&session.workspace(), &Workspace::closing, this, [this] {
        job_.cancel();
        replay_.reset();
        remembered_.reset();
        listed_.clear();
        snapshot_ = {};
        showSnapshot();
    });
    showSnapshot();
}

void FogPage::listOwners() {
    const Level& level = session().level();
    std::vector<FogOwner> owners;
    QStringList names;
    for (const std::string& team : teamsOf(level)) {
        owners.emplace_back(team);
        names << tr("Team %1").arg(QString::fromStdString(team).simplified());
    }
    for (const LevelObject& object : level.objects) {
        if (object.as<Unit>() == nullptr) continue;
        owners.emplace_back(object.id);
        names << labelText(object);
    }
    const int before = owner_->currentIndex();
    auto kept = before >= 0 && before < std::ssize(listed_)
                    ? std::ranges::find(owners, listed_[before])
                    : owners.end();
    const bool wasEveryone = !listed_.empty() && before == std::ssize(listed_);
    if (kept == owners.end() && !wasEveryone) {
        const LevelObject* player = session().target();
        kept = player != nullptr ? std::ranges::find(owners, FogOwner(player->as<Unit>()->team))
                                 : owners.begin();
    }
    const auto index = static_cast<int>(kept - owners.begin());
    listed_ = std::move(owners);
    owner_->clear();
    owner_->addItems(names << tr("Everyone, merged"));
    owner_->setCurrentIndex(index);
}

std::vector<FogOwner> FogPage::chosenOwners() const {
    if (owner_->currentIndex() < std::ssize(listed_)) return {listed_.at(owner_->currentIndex())};
    const std::vector<std::string> teams = teamsOf(session().level());
    return {teams.begin(), teams.end()};
}

const LevelObject* FogPage::scout() const {
    const std::vector<FogOwner> owners = chosenOwners();
    const auto isMember = [&](const LevelObject& object) {
        return object.as<Unit>() != nullptr &&
               std::ranges::any_of(owners, [&](const FogOwner& owner) {
                   return owner == FogOwner(object.id) ||
                          owner == FogOwner(object.as<Unit>()->team);
               });
    };
    if (session().chosen() != nullptr && isMember(*session().chosen())) return session().chosen();
    const auto first = std::ranges::find_if(session().level().objects, isMember);
    return first != session().level().objects.end() ? &*first : nullptr;
}

void FogPage::restart() {
    job_.cancel();
    asked_.reset();
    replay_.reset();
    forget_->setEnabled(remembered_ != nullptr);
    if (!isInUse() || !session().schedule()) return;
    listOwners();
    if (listed_.empty()) {
        snapshot_ = {};
        showSnapshot();
        return;
    }
    replay_ = std::make_shared<FogReplay>(session().schedule(), session().providers().extra(),
                                          chosenOwners(), remembered_);
    request();
}

/// While the time runs, a snapshot under way is finished, or none might ever be.
void FogPage::request() {
    if (!replay_ || job_.isRunning() || !session().schedule() || scout() == nullptr) return;
    const std::pair wanted(frameOfTime(session().stage().time()), scout()->id);
    if (std::exchange(asked_, wanted) == wanted) return;
    const Cell from = session().level().grid.cellAt(session().stage().poseOf(*scout()).at);
    const auto work =
        [this, replay = replay_, frame = wanted.first, from, played = session().schedule(),
         profile = session().workspace().route().profile()](const KeepGoing& keepGoing) {
            auto fog = std::make_shared<const Fog>(replay->fogAt(frame, keepGoing));
            if (!keepGoing()) return Snapshot();
            return Snapshot{
                fog, fogTint(*fog), countStates(*fog), from,
                nearestUnexplored(*fog, world_.costMap(played->level(), profile.name), from)};
        };
    job_.start(work, [this](Snapshot snapshot) {
        snapshot_ = std::move(snapshot);
        showSnapshot();
        request();
    });
}

void FogPage::showSnapshot() {
    save_->setEnabled(snapshot_.fog != nullptr);
    forget_->setEnabled(remembered_ != nullptr);
    if (snapshot_.fog) {
        tint_.showFog(snapshot_.tint);
        const auto count = [this](FogState state) {
            return countText(snapshot_.counts[static_cast<std::size_t>(state)]);
        };
        QStringList lines{
            tr("%1 visible, %2 explored, %3 known.")
                .arg(count(FogState::Visible), count(FogState::Explored), count(FogState::Known)),
            snapshot_.unexplored ? tr("Nearest unexplored from %1: %2.")
                                       .arg(cellText(snapshot_.scout, session().level().grid),
                                            cellText(*snapshot_.unexplored, session().level().grid))
                                 : tr("All in reach of %1 is explored.")
                                       .arg(cellText(snapshot_.scout, session().level().grid))};
        for (const QString& warning : session().providers().warningsFor(session().level()))
            lines << tr("Warning: %1.").arg(warning);
        summary_->setText(lines.join('\n'));
    } else {
        tint_.clear();
        summary_->setText(
            tr("Fog belongs to units. Press Shift+N and click the map to place a player."));
    }
    showHovered();
    emit redrawn();
}

void FogPage::showHovered() {
    const auto cell = view_.hoveredCell();
    if (!isInUse() || !cell || !snapshot_.fog) {
        hovered_->setText(snapshot_.fog ? tr("Point at a cell for its source and age.")
                                        : QString());
        return;
    }
    const FogCell fog = snapshot_.fog->at(*cell);
    const auto& settings = session().level().sight.providers;
    const auto index = static_cast<std::size_t>(fog.source);
    const QString source = index < settings.size()
                               ? providers_->nameOf(settings[index].id).toLower()
                               : tr("being told");
    const std::array words{tr("unknown"),
                           tr("known for %1, by %2").arg(secondsText(fog.age), source),
                           tr("seen %1 ago, by %2").arg(secondsText(fog.age), source),
                           tr("visible, by %1").arg(source)};
    hovered_->setText(tr("%1: %2").arg(cellText(*cell, session().level().grid),
                                       words.at(static_cast<std::size_t>(fog.state))));
}

void FogPage::save() {
    files_.exportData(tr("Save Fog"), fogFormat(),
                      [fog = snapshot_.fog] { return fog->toBytes(); });
}

void FogPage::load() {
    files_.importData(
        tr("Load Fog"), fogFormat(),
        [this](const LevelFiles::Bytes& bytes, const std::string& name) -> std::optional<Error> {
            auto fog = Fog::fromBytes(bytes, session().level().grid, name);
            if (!fog) return fog.error();
            remembered_ = std::make_shared<const Fog>(*std::move(fog));
            restart();
            return std::nullopt;
        });
}

} // namespace waysmith::editor
