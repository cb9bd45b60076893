#include "modes/volume/obstacle_page.hpp"

#include "document/unused_name.hpp"
#include "inspect/actions.hpp"

namespace waysmith::editor {

ObstaclePage::ObstaclePage(VolumeSession& session, VolumeStage& stage)
    : VolumePage(session, stage, tr("Obstacles")),
      list_(new RowTable(tr("Obstacles"), {tr("Obstacle"), tr("Kind")})),
      form_(new PropertyForm(session.workspace(), tr("Change Obstacle"))),
      duplicate_(makeAction(this, {tr("D&uplicate Obstacle"), "duplicate", {Qt::CTRL | Qt::Key_D}},
                            [this] { duplicate(); })),
      delete_(makeAction(this, {tr("&Delete Obstacle"), "remove", {Qt::Key_Delete}},
                         [this] { remove(); })) {
    duplicate_->setIconText(tr("Duplicate"));
    delete_->setIconText(tr("Delete"));
    list_->setAdvice(tr("Press M for a box or Shift+M for a sphere, and click in the view."));
    list_->stretchOnly(0, tr("sphere"));
    list_->setDeleteAction(delete_);
    form_->setWords({{"at", {tr("Centre")}}, {"size", {tr("Size")}}});
    form_->setSubject([this](Level& level) {
        return chosen() ? propertiesOf(level.obstacles[*chosen()]) : Properties();
    });
    columnOf(this, {{list_, 1}, buttonRow(commands()), form_});
    connect(list_, &RowTable::rowChosen, this,
            [&session](int row) { session.choose(static_cast<ObstacleIndex>(row)); });
    connect(&session, &VolumeSession::choiceChanged, this, &ObstaclePage::refresh);
    session.workspace().onEditOf(
        this, [this] { refresh(); }, &Level::obstacles);
    refresh();
}

std::optional<std::size_t> ObstaclePage::chosen() const {
    const auto index = session().chosen<ObstacleIndex>();
    return index ? std::optional(static_cast<std::size_t>(*index)) : std::nullopt;
}

void ObstaclePage::refresh() {
    std::vector<RowTable::Row> rows;
    for (const Obstacle& obstacle : session().level().obstacles)
        rows.push_back({{QString::fromStdString(obstacle.name),
                         obstacle.isSphere ? tr("sphere") : tr("box")}});
    list_->setRows(std::move(rows));
    list_->markRow(chosen());
    for (QAction* command : commands())
        command->setEnabled(chosen().has_value());
    form_->refresh();
}

void ObstaclePage::duplicate() {
    Obstacle copy = session().level().obstacles.at(*chosen());
    copy.name =
        unusedName(session().level().obstacles, copy.isSphere ? tr("sphere %1") : tr("box %1"));
    copy.at[0] += copy.isSphere ? 2 * copy.radius : copy.size[0];
    if (session().workspace().document().edit(
            tr("Duplicate Obstacle"), [&](Level& level) { level.obstacles.push_back(copy); }))
        session().choose(ObstacleIndex{session().level().obstacles.size() - 1});
}

void ObstaclePage::remove() {
    const auto index = static_cast<std::ptrdiff_t>(*chosen());
    session().choose({});
    session().workspace().document().edit(tr("Delete Obstacle"), [&](Level& level) {
        level.obstacles.erase(level.obstacles.begin() + index);
    });
}

} // namespace waysmith::editor
