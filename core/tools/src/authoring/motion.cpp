#include <waysmith/geometry/vectors.hpp>
#include <waysmith/tools/authoring/motion.hpp>

namespace waysmith {
namespace {

/// Squares need no shearing.
Axial latticeOf(const Grid& grid, Cell cell) {
    return grid.isHex() ? toAxial(grid.layout, cell) : Axial{cell.x, cell.y};
}

Cell cellOnLattice(const Grid& grid, Axial place) {
    return grid.isHex() ? fromAxial(grid.layout, place) : Cell{place.q, place.r};
}

/// The two cells at each end of each span, among which are a shape's farthest in any direction.
template <class Visit>
void forEachEndCell(const Shape& shape, const Visit& visit) {
    for (const Span span : shape) {
        for (const int x : {span.left, span.left + 1, span.right - 2, span.right - 1})
            visit(Cell{std::clamp(x, span.left, span.right - 1), span.y});
    }
}

/// The lowest and the highest corner of the box round the centres that a shape goes to.
std::pair<Point, Point> boxAfter(const Motion& motion, const Grid& grid, const Shape& shape) {
    Point low{HUGE_VAL, HUGE_VAL};
    Point high = low * -1;
    forEachEndCell(shape, [&](Cell cell) {
        const Point at = grid.centre(motion(cell));
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    });
    return {low, high};
}

} // namespace

bool hasLikeCells(const Grid& a, const Grid& b) {
    return a.isHex() == b.isHex() && isFlatTop(a.layout) == isFlatTop(b.layout);
}

Cell middleCellOf(const Grid& grid, const Shape& shape) {
    const auto [low, high] = boxAfter({grid, {}, grid, {}}, grid, shape);
    return grid.cellAt((low + high) * 0.5 - Point{1e-3, 2e-3});
}

Motion::Motion(const Grid& from, Cell pivot, const Grid& to, Cell target, Turn turn)
    : from_(from),
      to_(to),
      pivot_(pivot),
      target_(target),
      mirrors_(turn == Turn::FlipAcross || turn == Turn::FlipDown),
      turns_(std::array{0, turnsInCircle() / 2, 0, 1, turnsInCircle() - 1}.at(
          static_cast<std::size_t>(turn))) {
    findSteps();
}

void Motion::findSteps() {
    const Point origin = from_.centre({});
    const auto stepOf = [&](Axial step) {
        return latticeOf(
            from_,
            from_.cellAt(origin + turned(from_.centre(cellOnLattice(from_, step)) - origin)));
    };
    steps_ = {stepOf({1, 0}), stepOf({0, 1})};
}

Motion Motion::then(const Motion& next) const {
    Motion both = *this;
    both.to_ = next.to_;
    both.target_ = next(target_);
    both.mirrors_ = mirrors_ != next.mirrors_;
    both.turns_ =
        (next.turns_ + (next.mirrors_ ? turnsInCircle() - turns_ : turns_)) % turnsInCircle();
    both.findSteps();
    return both;
}

Motion Motion::inPlace(const Grid& grid, const Shape& shape, Turn turn) {
    const Cell pivot{shape.front().left, shape.front().y};
    const auto [low, high] = boxAfter({grid, pivot, grid, pivot}, grid, shape);
    const auto [turnedLow, turnedHigh] = boxAfter({grid, pivot, grid, pivot, turn}, grid, shape);
    // Ties go one way for a wide shape and the other for a tall one, so that turns do not creep.
    const Point nudge = Point{1e-3, 2e-3} * (high.x - low.x > high.y - low.y ? 1 : -1);
    return {grid, pivot, grid,
            grid.cellAt(grid.centre(pivot) + (low + high - turnedLow - turnedHigh) * 0.5 + nudge),
            turn};
}

Point Motion::turned(Point offset) const {
    if (mirrors_) offset.y = -offset.y;
    for (int turn = 0; turn < turns_; ++turn)
        offset = waysmith::turned(offset, from_.isHex() ? Point{0.5, hexPitch} : Point{0, 1});
    return offset;
}

Cell Motion::operator()(Cell cell) const {
    const Axial place = latticeOf(from_, cell);
    const Axial pivot = latticeOf(from_, pivot_);
    const Axial target = latticeOf(to_, target_);
    const int q = place.q - pivot.q;
    const int r = place.r - pivot.r;
    return cellOnLattice(to_, {target.q + q * steps_[0].q + r * steps_[1].q,
                               target.r + q * steps_[0].r + r * steps_[1].r});
}

Point Motion::operator()(Point position) const {
    return to_.centre(target_) + turned(position - from_.centre(pivot_));
}

double Motion::facing(double degrees) const {
    if (!mirrors_ && turns_ == 0) return degrees;
    return wrappedAngle((mirrors_ ? -degrees : degrees) + 360.0 * turns_ / turnsInCircle());
}

bool Motion::keepsRows() const {
    const auto stays = [this](int x) {
        return (*this)(Cell{x + 1, 0}) == (*this)(Cell{x, 0}) + Cell{1, 0};
    };
    return stays(0) && stays(1);
}

CellRect Motion::reachOf(const Shape& shape) const {
    CellRect reach;
    forEachEndCell(shape, [&](Cell cell) {
        const Cell at = (*this)(cell);
        reach = reach.joinedWith(CellRect::of(at));
    });
    return reach;
}

} // namespace waysmith
