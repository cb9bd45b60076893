#include "editor/fresh_window.hpp"
#include "inspect/bar_chart.hpp"
#include "inspect/node_tree.hpp"
#include "inspect/timeline.hpp"
#include "modes/spatial/index_words.hpp"
#include "overlays/ink.hpp"
#include "window/theme.hpp"

#include <QTabBar>
#include <QTabWidget>

namespace waysmith::test {
namespace {

struct SpatialWindow : FreshWindow {
    /// Circles at the centres of cells 2,2 and 3,2, and of 12,2, 2,12, 12,12 and 13,13.
    SpatialWindow() {
        show(*Level::create({16, 16}), {15, 0}, {15, 0});
        press("Ctrl+4");
        editor::Bodies bodies;
        for (const Cell cell : {Cell{2, 2}, {3, 2}, {12, 2}, {2, 12}, {12, 12}, {13, 13}})
            bodies.push_back({spatial::Shape<2>::ball({cell.x + 0.5, cell.y + 0.5}, 0.6)});
        session().setTestObjects(bodies);
        settle();
        press("Ctrl+/");
    }

    editor::SpatialSession& session() { return *window().findChild<editor::SpatialSession*>(); }
    const spatial::IndexMap& map() { return session().snapshot()->map; }
    void settle() {
        waitUntil([this] { return session().isCurrent(); });
        QTest::qWait(1);
    }
    void use(const QString& box, const QString& item) {
        pick(box, item);
        settle();
    }
    void fill(const QString& box, const QString& text) {
        reveal(find<QWidget>(box));
        find<QWidget>(box).setFocus();
        type(text);
        settle();
    }
    editor::NodeTree& tree() { return find<editor::NodeTree>("Nodes"); }
    std::string rowInTree() { return tree().currentIndex().data().toString().toStdString(); }
    std::string words() { return textOf("This step of the index"); }
};

} // namespace

TEST_CASE_METHOD(SpatialWindow, "the tree and the map choose nodes and objects in each other",
                 "[spatial]") {
    click({12, 2});
    CHECK(rowInTree() == "object 2");
    CHECK_THAT(textOf("Selected node"),
               has("holds object 2") && has("Depth: 1") && has("Objects: 1 here"));
    click({12, 2}, Qt::RightButton);
    CHECK_THAT(rowInTree(), has("Leaf"));
    click({12, 2}, Qt::RightButton);
    CHECK(rowInTree() == "Root");
    CHECK_THAT(textOf("Selected node"), has("Children: 4") && has("0 here, 6 below"));
    click({5, 5});
    CHECK_THAT(textOf("Selected node"), has("Objects: 2 here"));

    const QColor unchosen = colourAt({10, 10});
    const QModelIndex last = tree().model()->index(3, 0, tree().model()->index(0, 0));
    QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, tree().visualRect(last).center());
    CHECK(map().nodes.at(session().choice()->node).bodies ==
          std::vector{spatial::BodyId{4}, spatial::BodyId{5}});
    CHECK(colourAt({10, 10}) != unchosen);
    QTest::keyClick(&tree(), Qt::Key_Right);
    QTest::keyClick(&tree(), Qt::Key_Down);
    CHECK(session().choice()->body == spatial::BodyId{4});

    use("Index", "BVH");
    CHECK(rowInTree() == "object 4");
    fill("Capacity", "1");
    CHECK(map().nodes.size() == 11);
    fill("Deepest depth shown", "0");
    click({12, 2}, Qt::LeftButton, Qt::ControlModifier);
    CHECK(rowInTree() == "Root");
}

TEST_CASE_METHOD(SpatialWindow, "the mode opens on a deep tree with its root in view",
                 "[spatial]") {
    press("Ctrl+1");
    window().workspace().add(*Level::create({60, 12}), {"wide"});
    QTest::qWait(1);
    const editor::Camera& camera = window().view().camera();
    const auto showsRoot = [&] {
        const spatial::Bounds<2>& root = map().nodes.at(map().roots.at(0)).cell;
        const editor::Viewport& view = camera.viewport();
        return view.screen().contains(QRectF(view.toScreen({root.low[0], root.low[1]}),
                                             view.toScreen({root.high[0], root.high[1]})));
    };
    press("Ctrl+4");
    settle();
    CHECK(map().deepest >= 4);
    CHECK(showsRoot());
    press("Ctrl+1");
    CHECK(camera.place().isFitted);

    press("Ctrl+4");
    settle();
    press("Ctrl+/");
    CHECK_FALSE(showsRoot());
    press("Z");
    CHECK(showsRoot());
    choose("Clear Test Objects");
    press("Ctrl+1");
    press("Ctrl+4");
    settle();
    CHECK(session().snapshot()->scene.testObjects == 0);
}

TEST_CASE_METHOD(SpatialWindow, "in the dark theme, objects are light on a dark map", "[spatial]") {
    editor::applyTheme(editor::Theme::Dark);
    CHECK(colourAt({5, 9}).value() < 80);
    CHECK(colourAt({12, 2}).value() > colourAt({5, 9}).value() + 60);
    editor::applyTheme(editor::Theme::Light);
    CHECK(colourAt({5, 9}).value() > 220);
}

TEST_CASE_METHOD(SpatialWindow, "a dragged query is stepped forwards and back", "[spatial]") {
    press("Q");
    drag({2, 4}, {2, 6});
    settle();
    CHECK(rowsIn("Answer").size() == 2);
    CHECK(rowsIn("Work so far") == Rows{"Nodes visited | 2", "Nodes pruned | 3", "Boxes missed | 0",
                                        "Candidates | 2", "False positives | 0", "Hits | 2"});
    const QColor hit = colourAt({3, 2});

    press("Shift+F5");
    CHECK(rowsIn("Work so far").front() == "Nodes visited | 0");
    CHECK(colourAt({3, 2}) != hit);
    press("F10");
    CHECK_THAT(words(), has("Root is visited"));
    CHECK(rowInTree() == "Root");
    std::string story;
    for (int step = 0; step < 5; ++step) {
        press("F10");
        story += words();
    }
    CHECK_THAT(story, has("is pruned") && has("Hit: object 0"));
    press("Shift+F10");
    CHECK(find<editor::Timeline>("Index timeline").value() == 5);
    press("F8");
    CHECK_THAT(words(), has("Done: 2 found"));
}

TEST_CASE_METHOD(SpatialWindow, "every index gives the window the same answers", "[spatial]") {
    press("Q");
    drag({0, 2}, {14, 2});
    const std::vector<std::pair<QString, std::size_t>> counts{
        {"Point", 0},          {"Box", 3},          {"Circle", 4}, {"Sector", 3}, {"Frustum", 3},
        {"Ray, first hit", 1}, {"Ray, any hit", 1}, {"Nearest", 5}};
    for (const QString& index : editor::IndexWords::kinds()) {
        use("Index", index);
        for (const auto& [query, count] : counts) {
            CAPTURE(index, query);
            use("Ask for", query);
            CHECK(rowsIn("Answer").size() == count);
        }
        CHECK_THAT(rowsIn("Answer").front(), has("object 2 | 1.4"));
    }
}

TEST_CASE_METHOD(SpatialWindow, "a build is stepped with its candidates, the cheapest first",
                 "[spatial]") {
    use("Index", "BVH");
    fill("Capacity", "1");
    reveal(find<QWidget>("Candidates"));
    awaitText("This step of the index", "depth 0 is split. Objects in it: 6");
    const Rows candidates = rowsIn("Candidates");
    REQUIRE(candidates.size() > 2);
    CHECK_THAT(candidates.front(), has("taken"));
    press("F10");
    CHECK_THAT(words(), has("depth 1"));
    press("F8");
    CHECK_THAT(words(), has("Steps: 5"));
    press("Shift+F5");
    press("F10");
    CHECK(rowsIn("Candidates") == candidates);
    use("Index", "Dynamic tree");
    awaitText("This step of the index", "The first object is the root");
    press("F10");
    CHECK(rowsIn("Candidates").size() == 1);
}

TEST_CASE_METHOD(SpatialWindow, "walls are indexed as they are painted, apart if wanted",
                 "[spatial]") {
    press("B");
    chooseTerrain(wall);
    drag({6, 6}, {9, 6});
    drag({6, 7}, {9, 7});
    press("Ctrl+4");
    settle();
    CHECK_THAT(textOf("What is indexed"), has("Walls: 1\n"));
    tick("Keep fixed objects apart");
    settle();
    click({7, 7});
    CHECK_THAT(textOf("Selected node"), has("Fixed root holds wall 0"));
    press("Ctrl+Z");
    press("Ctrl+Z");
    settle();
    CHECK(map().roots.size() == 1);
    CHECK_FALSE(session().choice());
}

TEST_CASE_METHOD(SpatialWindow, "test objects are scattered, moved, diagnosed and raced",
                 "[spatial]") {
    use("Pattern", "Clustered");
    press("Shift+S");
    settle();
    const auto before = session().snapshot();
    REQUIRE(before->scene.bodies.size() == 500);
    press("Shift+V");
    waitUntil([&] {
        return session().snapshot()->scene.bodies[0].shape.centre !=
               before->scene.bodies[0].shape.centre;
    });
    press("Shift+V");

    use("Index", "Uniform grid");
    fill("Cell size", "8");
    reveal(find<QWidget>("Warnings"));
    CHECK_THAT(textOf("Warnings"), has("× the typical object"));
    CHECK(find<editor::BarChart>("Objects at each depth").bars().back().value == "500");

    press("Shift+C");
    awaitText("Recommendation", "Recommended");
    const Rows table = rowsIn("Indexes compared");
    CHECK(table.size() == 12);
    CHECK(find<editor::BarChart>("Chart of the indexes").bars().size() == 12);
    clickRow("Indexes compared", 11);
    QTest::keyClick(&find<QWidget>("Indexes compared"), Qt::Key_Return);
    settle();
    CHECK(table.back().starts_with(editor::IndexWords::brief(map().settings).toStdString()));
}

TEST_CASE_METHOD(SpatialWindow, "a CSV is loaded and brought into view, or refused with its line",
                 "[spatial]") {
    onDialogType(folder.write("bad.csv", "x,y,radius\n1,1,1\n2,2,-1\n"));
    onDialogClick("OK");
    choose("Load Objects from CSV…");
    REQUIRE(messages().size() == 1);
    CHECK_THAT(messages()[0], has("bad.csv:3"));
    CHECK(map().homes.size() == 6);

    onDialogType(folder.write("far.csv", "X;Y;Radius\r\n900,5;-700;2\r\n903;-700;2\r\n"));
    choose("Load Objects from CSV…");
    settle();
    CHECK(session().snapshot()->pairs == 1);
    const editor::Viewport& viewport = window().view().scene().viewport;
    CHECK(viewport.screen().contains(viewport.toScreen({903, -700})));
}

} // namespace waysmith::test
