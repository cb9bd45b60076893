#include "canvas/cell_raster.hpp"
#include "support/catch_qt.hpp"
#include "support/levels.hpp"

namespace waysmith::test {
namespace {

constexpr QRgb background = 0xff010203;

QImage picture(editor::ColourPyramid& pyramid, const Level& level, const editor::Viewport& viewport,
               double ratio = 1) {
    pyramid.show(level, editor::cellColours(level, {}, editor::Colouring::Terrain, background),
                 nullptr);
    QImage image((viewport.size * ratio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    editor::rasteriseCells(image, pyramid, level.grid, viewport, editor::GridLines::Hidden);
    return image;
}

} // namespace

TEST_CASE("every pixel away from an edge has the colour of the cell that a click there picks",
          "[canvas]") {
    const Grid grid = sized(GENERATE(from_range(gridKinds)), 70, 67);
    const double scale = GENERATE(4.0, 11.3, 57.0);
    const double ratio = GENERATE(1.0, 1.5, 2.0);
    CAPTURE(kindName(grid), scale, ratio);
    Dice dice(3);
    const Level level = randomLevel(dice, grid);
    const editor::Viewport viewport{{300, 280}, {-1.37, scale > 5 ? 63.1 : -0.6}, scale};
    editor::ColourPyramid pyramid;
    const QImage image = picture(pyramid, level, viewport, ratio);

    int compared = 0;
    for (int sample = 0; sample < 1500; ++sample) {
        const QPoint pixel(dice.between(0, image.width() - 1), dice.between(0, image.height() - 1));
        const auto cellAt = [&](QPointF within) {
            return grid.cellAt(viewport.toMap((pixel + within) / ratio));
        };
        const Cell cell = cellAt({0.5, 0.5});
        const std::array<QPointF, 4> corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
        if (std::ranges::any_of(corners, [&](QPointF corner) { return cellAt(corner) != cell; }))
            continue;
        const Terrain* terrain = level.terrainAt(cell);
        REQUIRE(image.pixel(pixel) ==
                (terrain != nullptr ? editor::colourOf(*terrain).rgb() : background));
        ++compared;
    }
    CHECK(compared > 500);
}

TEST_CASE("a cached picture of an edited level equals a fresh one, at any zoom", "[canvas]") {
    Dice dice(4);
    Level level = randomLevel(dice, {700, 300, GENERATE(Layout::Square, Layout::OddQ)});
    editor::ColourPyramid cached;
    for (int round = 0; round < 40; ++round) {
        for (int edits = 0; edits < 20; ++edits)
            level.cells.fillRow({dice.between(0, 600), dice.between(0, 299)}, 100, water);
        const editor::Viewport viewport{{400, 300}, {}, std::exp2(dice.between(-6, 3))};
        editor::ColourPyramid fresh;
        REQUIRE(picture(cached, level, viewport) == picture(fresh, level, viewport));
    }
}

TEST_CASE("a wall one cell thick still shows from far away", "[canvas]") {
    Level level = *Level::create({512, 512});
    const bool across = GENERATE(true, false);
    for (int along = 0; along < 512; ++along)
        level.cells.set(across ? Cell{along, 203} : Cell{203, along}, wall);
    editor::ColourPyramid pyramid;
    const QImage image = picture(pyramid, level, {{64, 64}, {}, 1.0 / 8});
    CHECK(qGray(image.pixel(25, 25)) < qGray(image.pixel(5, 5)) - 12);
}

TEST_CASE("a view that shrinks keeps a whole map whole, and a close-up at its zoom", "[canvas]") {
    editor::Camera camera;
    camera.resize({1000, 800});
    camera.frame({40, 30});
    const editor::Viewport& view = camera.viewport();

    SECTION("the map no longer fits") {
        camera.zoomTo(22);
        camera.resize({1000, 332});
        CHECK(view.scale == 10);
    }
    SECTION("the map fits, but lies in the part that goes") {
        camera.zoomTo(5);
        camera.pan({0, 300});
        camera.resize({1000, 332});
        CHECK(view.scale == 5);
        CHECK(view.toScreen({20, 15}).toPoint() == QPoint(500, 166));
    }
    SECTION("only a part was in view") {
        camera.zoomTo(64);
        camera.resize({1000, 332});
        CHECK(view.scale == 64);
    }
}

} // namespace waysmith::test
