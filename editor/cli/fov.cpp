#include "cli/console.hpp"
#include "cli/places.hpp"
#include "cli/search_options.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/properties.hpp>
#include <waysmith/sight/field_of_view.hpp>

#include <QJsonArray>

#include <ostream>

namespace waysmith::cli {
namespace {

/// The level's own glyphs where they are seen, and @ for the eye.
std::string glyphsOf(const Level& level, const FieldOfView& view, Cell eye, int floor) {
    CellRect area;
    for (const Cell cell : view.cells()) {
        if (level.grid.floorOf(cell) == floor) area = area.joinedWith(CellRect::of(cell));
    }
    if (area.empty()) return {};
    std::string text = "The top left is " + nameOf({area.left, area.top}, level.grid) + ":\n";
    for (int y = area.top; y < area.bottom; ++y) {
        std::string row;
        for (int x = area.left; x < area.right; ++x) {
            const char32_t glyph = view.sees({x, y}) ? level.terrainAt({x, y})->glyph : U' ';
            row += utf8(Cell{x, y} == eye ? U'@' : glyph);
        }
        text += row.erase(row.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

class FovCommand final : public Command {
public:
    FovCommand() : Command("fov", "List the cells seen from a cell") {}
    std::vector<Argument> arguments() override {
        return {{"LEVEL", "FILE", "A level in any known format", &map_.file, Need::Required,
                 Role::Input},
                {"--at", "X,Y", "The eye's cell, or a marker", &at_, Need::Required},
                {"--radius", "R", "Between centres on squares; in steps on hexes", &radius_,
                 Need::Required},
                {"--facing", "DEG", "0 is along +x, 90 down the screen", &facing_},
                {"--angle", "DEG", "The cone's whole width; all round without it", &angle_},
                {"--eye-height", "CELLS", "Above the ground; 1.5 without it", &eyeHeight_},
                {"--target-height", "CELLS", "Likewise", &targetHeight_}};
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const std::array numbers{numberFrom("--radius", radius_, 0, 1e9),
                                 numberFrom("--facing", facing_, -1e6, 1e6),
                                 numberFrom("--angle", angle_, 0, 360),
                                 numberFrom("--eye-height", eyeHeight_, 0, maxHeight),
                                 numberFrom("--target-height", targetHeight_, 0, maxHeight)};
        for (const auto& number : numbers) {
            if (!number) return number.error();
        }
        if (facing_ != "0" && angle_ == "360")
            printWarnings(map_.file, {"--facing does nothing without a narrower --angle"});
        const auto level = readLevel(toolkit.formats, map_.file);
        if (!level) return level.error();
        const auto map = map_.prepare(*level);
        if (!map) return map.error();
        const auto eye = cellFrom("--at", at_, *map);
        if (!eye) return eye.error();

        const auto& [radius, facing, angle, eyeHeight, targetHeight] = numbers;
        FieldOfView view;
        view.compute(*SightMap::build(*level),
                     {*eye, {*radius, *facing, *angle}, *eyeHeight, *targetHeight});
        QJsonArray visible;
        QJsonArray clarity;
        for (const Cell cell : view.cells()) {
            visible << jsonOf(cell, level->grid);
            clarity << std::round(view.clarity(cell) * 1000) / 1000;
        }
        std::string glyphs;
        for (int floor = 0; floor < level->grid.floors.count; ++floor)
            glyphs += glyphsOf(*level, view, *eye, floor);
        const qsizetype count = visible.size();
        return Report{std::to_string(count) +
                          (count == 1 ? " cell is visible. " : " cells are visible. ") + glyphs,
                      {{"count", count}, {"visible", visible}, {"clarity", clarity}}};
    }

private:
    MapOptions map_;
    std::string at_;
    std::string radius_;
    std::string facing_ = "0";
    std::string angle_ = "360";
    std::string eyeHeight_ = shortNumber(usualEyeHeight);
    std::string targetHeight_ = shortNumber(usualEyeHeight);
};

} // namespace

std::unique_ptr<Command> fovCommand() {
    return std::make_unique<FovCommand>();
}

} // namespace waysmith::cli
