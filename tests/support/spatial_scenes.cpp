#include "support/spatial_scenes.hpp"

#include "spatial/index_state.hpp"
#include "spatial/solid.hpp"

#include <waysmith/tools/inspection/race.hpp>

#include <map>

namespace waysmith::test {
namespace {

using spatial::BodyId;
using spatial::Form;
using spatial::Hit;

/// A shape with the outline that its exact tests need.
template <int N>
struct Held {
    spatial::Body<N> body;
    Figure outline{.corners = body.shape.corners};

    [[nodiscard]] spatial::Solid<N> solid() const {
        return {body.shape.centre, body.shape.half, body.shape.form, &outline};
    }
};

template <int N>
class SceneDice : public Dice {
public:
    enum Style : std::uint8_t { Even, Piled, Touching, MixedSizes, FarAway, Tiny, StyleCount };

    SceneDice(int seed, int style, bool isPlain = false)
        : Dice(seed), style_(style), isPlain_(isPlain) {}

    double real(double lowest, double highest) {
        return lowest + (highest - lowest) * between(0, 999'983) / 999'983;
    }
    double scale() const { return style_ == Tiny ? 1e-9 : 1; } // NOLINT(*-nodiscard)

    [[nodiscard]] bool isPlain() const { return isPlain_; }

    spatial::Vector<N> place() {
        spatial::Vector<N> point{};
        double offset = 0;
        if (style_ == FarAway && chance(30)) offset = chance(50) ? -1e12 : 3e6;
        for (double& part : point)
            part = style_ == Touching || style_ == Piled ? between(-1, style_ == Piled ? 0 : 4)
                                                         : offset + scale() * real(-9, 7);
        return point;
    }
    double size() {
        if (style_ == Touching || style_ == Piled) return between(0, 2) * 0.5;
        return style_ == MixedSizes ? std::pow(10, real(-6, chance(10) ? 9 : 1))
                                    : scale() * real(0, 1.5);
    }
    spatial::Vector<N> direction() {
        spatial::Vector<N> along{};
        for (double& part : along)
            part = chance(30) ? -0.0 : real(-1, 1);
        along[between(0, N - 1)] = chance(50) ? 1 : -1;
        return spatial::stepped({}, along, 1 / spatial::normOf(along));
    }
    spatial::Shape<N> shape() {
        spatial::Shape<N> made = spatial::Shape<N>::ball(place(), size());
        const int lastForm = N == 2 ? 2 : 1;
        const int form = isPlain_ ? 0 : between(0, lastForm);
        if (form == 1) made = {Form::Box, made.centre};
        for (int axis = 0; axis < N && form == 1; ++axis)
            made.half[axis] = size();
        if constexpr (N == 2) {
            std::vector<Point> corners(form == 2 ? between(2, 5) : 0);
            for (Point& corner : corners)
                corner = {made.centre[0] + size() - size(), made.centre[1] + size() - size()};
            if (form == 2) made = spatial::polygon(corners);
        }
        return made;
    }
    LayerMask mask() {
        return isPlain_ || chance(70) ? LayerMask::All : static_cast<LayerMask>(between(0, 7));
    }
    spatial::Region<N> region() {
        if (chance(40)) return shape();
        if (chance(50))
            return spatial::Sector<N>{place(), direction(), 4 * size(), between(0, 12) * 30.0};
        spatial::Frustum<N> frustum;
        for (int planes = between(0, 5); planes > 0; --planes) {
            const auto normal = direction();
            frustum.planes.push_back({normal, spatial::dotOf(normal, place())});
        }
        return frustum;
    }

private:
    int style_;
    bool isPlain_; ///< Only balls that all meet, for which the grid has a shortcut.
};

template <int N>
bool isIn(const spatial::Region<N>& region, const spatial::Solid<N>& solid) {
    if (const auto* shape = std::get_if<spatial::Shape<N>>(&region))
        return overlap(Held<N>{{*shape}}.solid(), solid);
    if (const auto* sector = std::get_if<spatial::Sector<N>>(&region))
        return touches<N>(
            {sector->apex, *spatial::unitOf(sector->direction), sector->range, sector->angle},
            solid);
    return touches(std::get<spatial::Frustum<N>>(region), solid);
}

template <int N>
class Trial {
public:
    explicit Trial(int seed)
        : dice_(seed, seed % SceneDice<N>::StyleCount, seed / SceneDice<N>::StyleCount % 3 == 2),
          settings_(everyIndex()) {
        for (const spatial::IndexSettings& settings : settings_)
            indexes_.emplace_back(settings);
    }

    std::string run() {
        for (int round = 0; round < 6 && fault_.empty(); ++round) {
            for (int edits = dice_.between(1, round == 0 ? 150 : 30); edits > 0; --edits)
                edit(round == 0 ? 0 : dice_.between(round % 2 == 0 ? 0 : 2, 3));
            comparePairs();
            for (int query = 0; query < 8; ++query)
                compareQueries();
        }
        return fault_;
    }

private:
    template <class Agrees>
    void expect(const std::string& what, const Agrees& agrees) {
        for (std::size_t index = 0; index < indexes_.size() && fault_.empty(); ++index) {
            if (!agrees(indexes_[index]))
                fault_ = what + " of index " + std::to_string(index) + ", " +
                         std::string(nameOf(settings_[index].kind, N));
        }
    }

    /// 0 inserts, 1 removes, and the others move.
    void edit(int kind) {
        if (kind == 0 || bodies_.empty()) {
            const spatial::Body<N> body{
                dice_.shape(), dice_.isPlain() ? onlyLayer(0) : onlyLayer(dice_.between(0, 2)),
                dice_.mask(), dice_.chance(30)};
            expect("an insert", [&](auto& index) {
                return bodies_.emplace(*index.insert(body), Held<N>{body})
                           .first->second.body.shape.centre == body.shape.centre;
            });
            return;
        }
        const auto chosen =
            std::next(bodies_.begin(), dice_.between(0, static_cast<int>(bodies_.size()) - 1));
        auto& centre = chosen->second.body.shape.centre;
        centre = kind == 2 ? dice_.place()
                           : spatial::stepped(centre, dice_.direction(), 0.2 * dice_.scale());
        expect("an edit", [&](auto& index) {
            return kind == 1 ? index.remove(chosen->first) : index.move(chosen->first, centre);
        });
        if (kind == 1) bodies_.erase(chosen);
    }

    void comparePairs() {
        std::vector<spatial::BodyPair> wanted;
        for (const auto& [first, a] : bodies_) {
            for (const auto& [second, b] : bodies_) {
                if (first < second && !(a.body.isFixed && b.body.isFixed) &&
                    shareLayer(a.body.layers, b.body.meets) &&
                    shareLayer(b.body.layers, a.body.meets) && overlap(a.solid(), b.solid()))
                    wanted.push_back({first, second});
            }
        }
        expect("validation", [](auto& index) { return !validate(index); });
        expect("pairs", [&](auto& index) {
            spatial::PairSearch search;
            index.findPairs(search);
            std::ranges::sort(search.pairs);
            return search.pairs == wanted;
        });
    }

    void compareQueries() {
        const LayerMask layers = dice_.mask();
        const spatial::Region<N> region = dice_.region();
        const spatial::Ray<N> ray{dice_.place(), dice_.direction(),
                                  dice_.chance(50) ? HUGE_VAL : 5 * dice_.size()};
        // An index makes the direction's length 1 again, which may round it.
        const spatial::Ray<N> unit{ray.origin, *spatial::unitOf(ray.direction), ray.length};
        std::vector<BodyId> inside;
        std::vector<Hit> struck;
        std::vector<Hit> nearest;
        for (const auto& [id, held] : bodies_) {
            if (!shareLayer(held.body.layers, layers)) continue;
            if (isIn(region, held.solid())) inside.push_back(id);
            if (const double distance = distanceAlong(unit, held.solid()); distance < HUGE_VAL)
                struck.push_back({distance, id});
            nearest.push_back({spatial::distanceTo<N>(held.solid(), ray.origin), id});
        }
        std::ranges::sort(struck);
        std::ranges::sort(nearest);
        const auto count = static_cast<std::size_t>(dice_.chance(20) ? 500 : dice_.between(0, 6));
        nearest.resize(std::min(count, nearest.size()));
        std::vector<BodyId> found;
        std::vector<Hit> hits;
        expect("region " + std::to_string(region.index()), [&](auto& index) {
            index.overlapping(region, found, layers);
            return found == inside;
        });
        expect("a ray", [&](auto& index) {
            return index.anyHit(ray, layers) != struck.empty() &&
                   index.firstHit(ray, layers) ==
                       (struck.empty() ? std::nullopt : std::optional(struck[0]));
        });
        expect("the nearest", [&](auto& index) {
            index.nearest(ray.origin, count, hits, layers);
            return hits == nearest;
        });
    }

    SceneDice<N> dice_;
    std::vector<spatial::IndexSettings> settings_;
    std::vector<spatial::SpatialIndex<N>> indexes_;
    std::map<BodyId, Held<N>> bodies_;
    std::string fault_;
};

/// No point of the shape is farther than `gap` from one of them.
template <int N>
std::vector<spatial::Vector<N>> samplesOf(const Held<N>& held, double gap) {
    const spatial::Shape<N>& shape = held.body.shape;
    const int steps = static_cast<int>(2 * std::ranges::max(shape.half) / gap) + 1;
    std::vector<spatial::Vector<N>> points;
    for (int code = 0; code < std::pow(steps + 1, N); ++code) {
        spatial::Vector<N> local{};
        for (int axis = 0, rest = code; axis < N; ++axis, rest /= steps + 1)
            local[axis] = shape.half[axis] * (2.0 * (rest % (steps + 1)) / steps - 1);
        const double excess = shape.form == Form::Ball ? spatial::normOf(local) / shape.half[0] : 0;
        if (shape.form != Form::Polygon || held.outline.contains({local[0], local[1]}))
            points.push_back(spatial::stepped(shape.centre, local, 1 / std::max(excess, 1.0)));
    }
    held.outline.forEachEdge([&](Point a, Point b) {
        for (int step = 0; step <= 2 * steps; ++step) {
            const Point on = a + (b - a) * (0.5 * step / steps);
            points.push_back({shape.centre[0] + on.x, shape.centre[1] + on.y});
        }
    });
    return points;
}

template <int N>
bool isInSector(const spatial::Sector<N>& sector, const spatial::Vector<N>& point, double slack) {
    const auto offset = spatial::minus(point, sector.apex);
    const double distance = spatial::normOf(offset);
    const double angle =
        std::acos(std::clamp(spatial::dotOf(offset, sector.direction) / distance, -1.0, 1.0));
    const double spare = slack < distance ? std::asin(slack / distance) : std::numbers::pi;
    return distance <= sector.range + slack && angle <= sector.angle / 2 * radiansPerDegree + spare;
}

} // namespace

std::vector<spatial::IndexSettings> everyIndex() {
    using enum spatial::IndexKind;
    using enum spatial::BvhBuild;
    return {{Brute},
            {Grid},
            {Grid, 0.7},
            {Hash},
            {Hash, 1},
            {Sweep},
            {.kind = Orthtree, .capacity = 2},
            {.kind = Orthtree, .capacity = 1, .depthLimit = 24, .isLoose = true},
            {.kind = Bvh, .capacity = 1, .build = Median},
            {.kind = Bvh, .build = Sah, .refits = false},
            {.kind = Bvh, .capacity = 2, .build = BottomUp},
            {Dynamic},
            {.kind = Dynamic, .margin = 0}};
}

template <int N>
std::string firstDisagreement(int seed) {
    return Trial<N>(seed).run();
}

template <int N>
std::string firstWrongExactTest(int seed) {
    constexpr double gap = N == 2 ? 0.05 : 0.2;
    SceneDice<N> dice(seed, SceneDice<N>::Even);
    for (int round = 0; round < 150; ++round) {
        const Held<N> a{{dice.shape()}};
        Held<N> b{{dice.shape()}};
        const auto near = [&] {
            return spatial::stepped(a.body.shape.centre, dice.direction(), dice.real(0, 3));
        };
        b.body.shape.centre = near();
        const spatial::Sector<N> sector{near(), dice.direction(), dice.real(0, 4),
                                        dice.real(0, 360)};
        const spatial::Ray<N> ray{sector.apex, sector.direction};
        const double along = distanceAlong(ray, a.solid());
        double toOther = HUGE_VAL;
        double toApex = HUGE_VAL;
        std::array<bool, 2> inSector{};
        for (const auto& point : samplesOf(a, gap)) {
            toOther = std::min(toOther, spatial::distanceTo<N>(b.solid(), point));
            toApex = std::min(toApex, spatial::normOf(spatial::minus(point, sector.apex)));
            inSector = {inSector[0] || isInSector<N>(sector, point, 0),
                        inSector[1] || isInSector<N>(sector, point, gap)};
        }
        const std::string where = " in round " + std::to_string(round);
        if (overlap(a.solid(), b.solid()) ? toOther > gap : toOther == 0) return "overlap" + where;
        if (touches(sector, a.solid()) ? !inSector[1] : inSector[0]) return "sector" + where;
        if (std::abs(spatial::distanceTo<N>(a.solid(), sector.apex) - toApex) > gap)
            return "distance" + where;
        const auto gapAt = [&](double distance) {
            return spatial::distanceTo<N>(a.solid(),
                                          spatial::stepped(ray.origin, ray.direction, distance));
        };
        if (along < HUGE_VAL && gapAt(along) > 1e-9) return "a ray's hit" + where;
        for (int step = 0; step * 0.02 < std::min(along - 1e-6, 7.0); ++step) {
            if (gapAt(step * 0.02) == 0) return "a ray's way" + where;
        }
    }
    return {};
}

template std::string firstDisagreement<2>(int);
template std::string firstDisagreement<3>(int);
template std::string firstWrongExactTest<2>(int);
template std::string firstWrongExactTest<3>(int);

} // namespace waysmith::test
