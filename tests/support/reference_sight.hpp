// The rule of sight done the slow, plain way: every line is clipped against every shape.
#pragma once

#include "support/levels.hpp"

#include <waysmith/sight/field_of_view.hpp>

namespace waysmith::test {

class ReferenceSight {
public:
    explicit ReferenceSight(const Level& level, LayerMask obstacles = LayerMask::All);

    /// 0 if the cell is not seen.
    [[nodiscard]] std::vector<double> clarities(const ViewQuery& query) const;
    [[nodiscard]] double clarity(Spot eye, Spot target) const;
    /// How far a level gaze goes, in a direction of length 1.
    [[nodiscard]] double gazeLength(Spot eye, Point direction) const;

private:
    /// A convex polygon or a circle. A concave prop is several.
    struct Body {
        std::vector<Point> corners{};
        Point centre{};
        double radius = 0;
        double top = 0;
        std::optional<Cell> cell{};
        bool isOpaque = false;
        double cover = 0;
        double coverTop = 0;
        ObjectId object{};
    };
    struct Line {
        Point from{};
        Point to{};
        double fromLevel = 0;
        double toLevel = 0;
    };
    enum class Goal : std::uint8_t { Point, OpenCell, Wall };

    static std::optional<std::pair<double, double>> clip(const Body& body, Point from, Point along);
    void addCellsAndThinWalls();
    void addObject(const LevelObject& object);
    [[nodiscard]] double groundAt(Point at) const;
    [[nodiscard]] bool holds(ObjectId object, Point point) const;
    [[nodiscard]] double clarityOnSide(const Line& line, Cell target, Goal goal, double side) const;
    [[nodiscard]] double clarityOf(const Line& line, Cell target, Goal goal) const;
    [[nodiscard]] std::pair<double, const Body*> firstHit(Point eye, double level,
                                                          Point direction) const;
    /// The cells that a level gaze strikes, and those that it merely touches too if asked.
    [[nodiscard]] std::vector<Cell> wallsLit(Point eye, double level, bool countsTouches) const;

    const Level& level_;
    std::vector<Body> bodies_;
};

enum class Scenery : std::uint8_t { Walls, Relief, Objects, Everything };

/// Relief is heights, walls with a top, and cover. Objects are props, doors and thin walls.
Level randomScenery(Dice& dice, const Grid& grid, Scenery scenery);
Point randomPoint(Dice& dice, const Grid& grid);
/// Gives it the next id, and returns that.
ObjectId place(Level& level, LevelObject object);

} // namespace waysmith::test
