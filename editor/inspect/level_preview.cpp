#include "inspect/level_preview.hpp"

#include "host/map_import.hpp"
#include "inspect/actions.hpp"
#include "inspect/floor_bar.hpp"
#include "inspect/legend_strip.hpp"
#include "inspect/plain_label.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

namespace waysmith::editor {

LevelPreview::LevelPreview()
    : view_(new MapView(workspace_, camera_)), status_(wrappedLabel(tr("Preview status"))) {
    view_->setAccessibleName(tr("Preview"));
    view_->setMinimumSize(420, 220);
    view_->setFocusPolicy(Qt::NoFocus);
    view_->setOverlays({&art_, &figures_, &objects_});
    auto* legend = new LegendStrip;
    connect(view_, &MapView::legendDue, legend,
            [this, legend] { legend->setLegend(view_->legend()); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(new FloorBar(workspace_, camera_));
    column->addWidget(view_, 1);
    column->addWidget(legend);
    column->addLayout(footer_ = rowOf(nullptr, {{status_, 1}}));
}

LevelPreview::~LevelPreview() {
    job_.abandon();
    delete findChild<FloorBar*>();
    delete view_; // They use the members, which would otherwise go first.
}

void LevelPreview::layOut(QDialog& dialog, QLayout* settings, const QString& acceptText) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(acceptText, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* sheet = new QWidget;
    sheet->setLayout(settings);
    QScrollArea* side = scrolling(sheet);
    side->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 50);
    QBoxLayout* halves = rowOf(nullptr, {side, {this, 1}});
    columnOf(&dialog, {halves, buttons});
    dialog.resize(QSize(1100, 680).boundedTo(screen()->availableSize() - QSize(40, 80)));
}

void LevelPreview::setArt(const SourceMap& map) {
    if (map.art.isNull()) return;
    art_.setPicture(map.art, std::pair(map.grid, map.origin));
    auto* shows = new QCheckBox(tr("Show the map's own art"));
    shows->setChecked(true);
    connect(shows, &QCheckBox::toggled, this, [this](bool isOn) {
        view_->setHiddenLayers(isOn ? LayerSet() : LayerSet{MapLayer::Art});
    });
    footer_->addWidget(shows);
}

void LevelPreview::addOverlays(const std::vector<const Overlay*>& overlays) {
    std::vector<const Overlay*> all{&art_, &figures_, &objects_};
    all.insert(all.begin() + 1, overlays.begin(), overlays.end());
    view_->setOverlays(all);
}

void LevelPreview::setTool(Tool* tool, QLayout* settings) {
    view_->setTools({tool});
    qobject_cast<QBoxLayout*>(layout())->insertLayout(0, settings);
}

void LevelPreview::make(std::function<Result<Level>()> work) {
    makeWithWarnings([work = std::move(work)](Warnings& /*warnings*/) { return work(); });
}

void LevelPreview::makeWithWarnings(std::function<Result<Level>(Warnings&)> work) {
    accept_->setEnabled(false);
    status_->setText(tr("Working…"));
    const auto warnings = std::make_shared<Warnings>();
    job_.start([work = std::move(work), warnings](const KeepGoing&) { return work(*warnings); },
               [this, warnings](Result<Level> level) {
                   show(std::move(level));
                   for (const std::string& warning : *warnings)
                       status_->setText(status_->text() + "\n⚠ " + QString::fromStdString(warning));
               });
}

void LevelPreview::show(Result<Level> level) {
    accept_->setEnabled(static_cast<bool>(level));
    view_->setEnabled(static_cast<bool>(level));
    if (!level) {
        status_->setText("⚠ " + QString::fromStdString(level.error().text()));
        return;
    }
    if (react_) react_(*level);
    const bool blocks = hasAnythingInTheWay(*level);
    status_->setText(sizeText(level->grid) +
                     (blocks ? QString() : tr(" · ⚠ Nothing on it blocks movement yet.")));
    // Opening it anew would undo the user's zoom, and end a drag.
    if (!workspace_.isVacant() && level->grid == workspace_.level().grid) {
        workspace_.document().replace({}, *std::move(level));
    } else {
        const int floor = workspace_.isVacant() ? firstFloor_ : camera_.floor();
        workspace_.open(*std::move(level), {});
        camera_.showFloor(floor);
    }
}

} // namespace waysmith::editor
