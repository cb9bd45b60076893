#include "modes/ship/world_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/long_task.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"

#include <waysmith/level/floors.hpp>
#include <waysmith/tools/exchange/plain_export.hpp>

namespace waysmith::editor {
namespace {

void exportText(LevelFiles& files, const QString& title, const FormatInfo& format,
                const Result<std::string>& text) {
    if (!text) {
        files.prompts().fail(WorldPage::tr("Nothing was exported."), text.error());
        return;
    }
    files.exportText(title, format, [text] { return *text; });
}

} // namespace

WorldPage::WorldPage(Workspace& workspace, LevelFiles& files)
    : workspace_(workspace),
      files_(files),
      example_(wrappedLabel(tr("The start in the world"))),
      grid_(makeAction(
          this, {tr("Export a &Plain Grid as JSON…"), "export"},
          [this] {
              const auto text =
                  runLongTask(this, tr("Making the grid…"),
                              [level = workspace_.level()] { return gridJson(level); });
              if (text)
                  exportText(files_, tr("Export a Plain Grid"), {tr("JSON"), {"json"}}, *text);
          })),
      path_(makeAction(this, {tr("Export the Path as Geo&JSON…"), "export"},
                       [this] { exportPath(); })) {
    grid_->setIconText(tr("Plain grid…"));
    path_->setIconText(tr("GeoJSON…"));
    const QString degrees = tr("°");
    auto* form = new PropertyForm(workspace, tr("Edit World Placement"));
    form->setWords(
        {{"cellSize",
          {.label = tr("Cell size"),
           .help = tr("In the world's units. In a 2D game, that is a tile's width in pixels."),
           .decimals = 4}},
         {"origin", {.label = tr("Origin"), .help = tr("Of the map's top left corner")}},
         {"axes",
          {.label = tr("Axes"),
           .help = tr("With plain axes, x goes right and y goes down the map"),
           .choices = {tr("Plain, or Godot 2D"), tr("Unity"), tr("Godot 3D"), tr("Unreal"),
                       tr("Blender")}}},
         {"step",
          {.label = tr("Step up"),
           .help = tr("A place in the world may lie this far below its cell's surface"),
           .lowest = tr("One height step")}},
         {"snap",
          {.label = tr("Snap within"),
           .help = tr("A place on a blocked cell goes to an open one that is this near")}},
         {"anchored", {.label = tr("On the Earth"), .help = tr("For paths as GeoJSON")}},
         {"latitude", {.label = tr("Latitude"), .suffix = degrees, .decimals = 7}},
         {"longitude", {.label = tr("Longitude"), .suffix = degrees, .decimals = 7}},
         {"bearing",
          {.label = tr("Bearing"),
           .suffix = degrees,
           .help = tr("Of the map's top, clockwise from north")}}});
    form->setSubject([](Level& level) {
        Properties properties = propertiesOf(level.world);
        if (!level.world.isAnchored)
            properties =
                propertiesNamed(properties, {"origin", "axes", "step", "snap", "anchored"});
        properties.insert(properties.begin(), {"cellSize", &level.grid.cellSize, 1e-4, 1e6});
        return properties;
    });
    columnOf(this, {form, example_, buttonRow(commands()), {}});
    connect(&workspace, &Workspace::levelChanged, this, &WorldPage::showExample);
    connect(&workspace, &Workspace::routeChanged, this, &WorldPage::showExample);
}

void WorldPage::exportPath() {
    const Level& level = workspace_.level();
    const RouteAnswer& answer = workspace_.route().answer();
    exportText(
        files_, tr("Export the Path"), {tr("GeoJSON"), {"geojson"}},
        pathGeoJson(level.grid, level.world, answer.path,
                    answer.path.points.empty() ? answer.smoothed.points : answer.path.points));
}

void WorldPage::showExample() {
    const auto ends = workspace_.route().ends();
    if (!isVisible() || !ends) return;
    const Level& level = workspace_.level();
    const Point centre = level.grid.centre(level.grid.onFloor(ends->start, 0));
    const auto [x, y, z] = worldPlaceOf(level, ends->start);
    QString words =
        tr("The start, cell %1, is at x %2, y %3, z %4.")
            .arg(cellText(ends->start, level.grid), costText(x), costText(y), costText(z));
    if (const auto earth = level.world.toEarth(level.grid, centre))
        words += tr(" That is latitude %1, longitude %2.")
                     .arg(costText(earth->latitude, 6), costText(earth->longitude, 6));
    example_->setText(words);
}

} // namespace waysmith::editor
