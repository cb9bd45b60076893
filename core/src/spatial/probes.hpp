// Each kind of query, as a probe that any structure can lead.
#pragma once

#include "spatial/index_state.hpp"

namespace waysmith::spatial {

template <int N>
class BodyProbe : public Probe<N> {
public:
    using EventKind = typename Probe<N>::EventKind;

    BodyProbe(IndexState<N>& state, LayerMask layers) : state_(state), layers_(layers) {
        state.update();
        this->observer = state.observer;
    }

    void run() {
        for (const Part each : {Part::Fixed, Part::Moving}) {
            const auto& group = state_.group(each);
            this->part = each;
            if (!group.entries.empty() && shareLayer(LayerMask{group.layers}, layers_))
                search(*group.structure);
        }
    }

private:
    virtual void search(const Structure<N>& structure) { structure.visit(*this); }
    virtual bool accepts(BodyId body, const Solid<N>& solid) = 0;

    EventKind test(BodyId body) final {
        if (!shareLayer(state_.record(body).layers, layers_)) return EventKind::Missed;
        return accepts(body, state_.solid(body)) ? EventKind::Hit : EventKind::FalsePositive;
    }

    const IndexState<N>& state_;
    LayerMask layers_;
};

template <int N>
Bounds<N> boundsOfBall(const Vector<N>& centre, double radius) {
    return Bounds<N>::around(centre, Shape<N>::ball({}, std::min(radius, 1e30)).half);
}

template <int N>
class RegionProbe final : public BodyProbe<N> {
public:
    RegionProbe(IndexState<N>& state, LayerMask layers, std::vector<BodyId>& found)
        : BodyProbe<N>(state, layers), found_(found) {}

    void operator()(const Shape<N>& shape) {
        if (shapeFault(shape)) return;
        const Figure outline{.corners = shape.corners};
        ask(Solid<N>{shape.centre, shape.half, shape.form, &outline},
            Bounds<N>::around(shape.centre, shape.half));
    }
    void operator()(Sector<N> sector) {
        const auto direction = unitOf(sector.direction);
        sector.range = std::min(sector.range, maxCoordinate);
        if (!direction || !(sector.angle >= 0) ||
            shapeFault(Shape<N>::ball(sector.apex, sector.range)))
            return;
        sector.direction = *direction;
        this->isOnlyBounds = false;
        ask(sector, boundsOfBall<N>(sector.apex, sector.range));
    }
    void operator()(const Frustum<N>& frustum) {
        this->isOnlyBounds = false;
        ask(&frustum, Bounds<N>::everything());
    }

private:
    using Asked = std::variant<Solid<N>, Sector<N>, const Frustum<N>*>;

    void ask(const Asked& asked, const Bounds<N>& box) {
        asked_ = asked;
        this->bounds = box;
        this->run();
    }
    [[nodiscard]] bool isTouched(const Solid<N>& solid) const {
        if (const auto* shape = std::get_if<Solid<N>>(&asked_)) return overlap(*shape, solid);
        if (const auto* sector = std::get_if<Sector<N>>(&asked_)) return touches(*sector, solid);
        return touches(*std::get<const Frustum<N>*>(asked_), solid);
    }
    [[nodiscard]] double fineReach(const Bounds<N>& box) const override {
        Solid<N> solid = Solid<N>::of(box);
        if (std::holds_alternative<Sector<N>>(asked_)) {
            // The ball round the box is far cheaper to test.
            solid.form = Form::Ball;
            solid.half[0] = normOf(solid.half) * (1 + 1e-9);
        }
        return isTouched(solid) ? 0 : outOfReach;
    }
    bool accepts(BodyId body, const Solid<N>& solid) override {
        const bool isHit = isTouched(solid);
        if (isHit) found_.push_back(body);
        return isHit;
    }

    std::vector<BodyId>& found_;
    Asked asked_;
};

/// Widens a limit, so that a box whose distance was rounded up still gets its exact test.
inline double withSlack(double distance) {
    return distance * (1 + 1e-12);
}

template <int N>
class RayProbe final : public BodyProbe<N> {
public:
    enum class Goal : std::uint8_t { First, Any };

    RayProbe(IndexState<N>& state, LayerMask layers, Goal goal)
        : BodyProbe<N>(state, layers), goal_(goal) {
        this->isOnlyBounds = false;
        this->wantsNearestFirst = true;
    }

    std::optional<Hit> cast(const Ray<N>& ray) {
        const auto direction = unitOf(ray.direction);
        if (!direction || !(ray.length >= 0) || shapeFault(Shape<N>::ball(ray.origin)))
            return std::nullopt;
        ray_ = {ray.origin, *direction, std::min(ray.length, 10 * maxCoordinate)};
        this->run();
        return best_;
    }

private:
    void search(const Structure<N>& structure) override {
        double stage = structure.firstStage();
        if (stage == 0) {
            structure.visit(*this);
            return;
        }
        const Solid<N> all = Solid<N>::of(structure.extent());
        const double end =
            std::min(ray_.length, normOf(minus(all.centre, ray_.origin)) + normOf(all.half));
        for (double from = distanceAlong(ray_, all); from <= std::min(end, this->limit);
             stage *= 2) {
            const double to = from + stage;
            const double slack = roundingAt(ray_.origin, to) * 4;
            this->bounds = boundsOfBall<N>(stepped(ray_.origin, ray_.direction, from), slack)
                               .joinedWith(boundsOfBall<N>(
                                   stepped(ray_.origin, ray_.direction, std::min(to, end)), slack));
            structure.visit(*this);
            from = to;
        }
    }
    [[nodiscard]] double fineReach(const Bounds<N>& box) const override {
        return distanceAlong(ray_, Solid<N>::of(box));
    }
    bool accepts(BodyId body, const Solid<N>& solid) override {
        const Hit hit{distanceAlong(ray_, solid), body};
        if (hit.distance == outOfReach || (best_ && *best_ < hit)) return false;
        best_ = hit;
        this->limit = goal_ == Goal::Any ? -1 : withSlack(hit.distance);
        return true;
    }

    Goal goal_;
    Ray<N> ray_;
    std::optional<Hit> best_;
};

template <int N>
class NearestProbe final : public BodyProbe<N> {
public:
    NearestProbe(IndexState<N>& state, LayerMask layers, const Vector<N>& point, std::size_t count,
                 std::vector<Hit>& heap)
        : BodyProbe<N>(state, layers), point_(point), count_(count), heap_(heap) {
        this->isOnlyBounds = false;
        this->wantsNearestFirst = true;
    }

private:
    void search(const Structure<N>& structure) override {
        const Solid<N> all = Solid<N>::of(structure.extent());
        const double farthest = normOf(minus(all.centre, point_)) + normOf(all.half);
        double stage = structure.firstStage();
        for (inner_ = -1; inner_ < this->limit; inner_ = outer_, stage *= 2) {
            outer_ = distanceTo(all, point_) + stage;
            if (stage == 0 || outer_ >= farthest) outer_ = HUGE_VAL;
            this->bounds = boundsOfBall<N>(point_, outer_);
            structure.visit(*this);
        }
    }
    [[nodiscard]] double fineReach(const Bounds<N>& box) const override {
        return distanceTo(Solid<N>::of(box), point_);
    }
    bool accepts(BodyId body, const Solid<N>& solid) override {
        const Hit hit{distanceTo(solid, point_), body};
        if (hit.distance <= inner_ || hit.distance > outer_) return false;
        if (heap_.size() == count_) {
            if (heap_.front() < hit) return false;
            std::ranges::pop_heap(heap_);
            heap_.pop_back();
        }
        heap_.push_back(hit);
        std::ranges::push_heap(heap_);
        if (heap_.size() == count_) this->limit = withSlack(heap_.front().distance);
        return true;
    }

    Vector<N> point_;
    std::size_t count_;
    std::vector<Hit>& heap_;
    /// Each stage takes only the bodies in its own ring, so none is taken twice.
    double inner_ = -1;
    double outer_ = HUGE_VAL;
};

} // namespace waysmith::spatial
