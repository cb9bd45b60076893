#include "modes/spatial/spatial_session.hpp"

#include <waysmith/tools/inspection/race.hpp>

namespace waysmith::editor {

class SpatialSession::Worker {
public:
    void setTestObjects(Bodies bodies) {
        scene_ = {std::move(bodies)};
        scene_.testObjects = scene_.bodies.size();
        drift_ = Drift(scene_.bodies);
    }

    void rebuild(const Level& level, const IndexSetup& setup) {
        scene_.bodies.resize(scene_.testObjects);
        scene_ = {std::move(scene_.bodies), scene_.testObjects};
        if (setup.includesLevel) scene_.addLevel(level);
        for (spatial::Body<2>& body : scene_.bodies) {
            if (!body.isFixed || setup.keepsFixedApart) continue;
            // They share the index, but walls that touch are still no pair.
            body.isFixed = false;
            body.meets = LayerMask{~static_cast<std::uint32_t>(body.layers)};
        }
        settings_ = setup.settings;
        index_ = spatial::SpatialIndex<2>(settings_);
        spatial::insertAll<2>(index_, scene_.bodies);
    }

    void move(double seconds) {
        drift_.advance(scene_.bodies, seconds);
        for (std::uint32_t body = 0; body < scene_.testObjects; ++body)
            index_.move(spatial::BodyId{body}, scene_.bodies[body].shape.centre);
        index_.update();
    }

    [[nodiscard]] std::shared_ptr<const IndexSnapshot> snapshot() const {
        IndexSnapshot shot{scene_, spatial::IndexMap::of(index_, settings_, scene_.bodies.size())};
        shot.warnings = shot.map.warnings(spatial::typicalSize<2>(scene_.bodies));
        shot.overlapsAnother.resize(scene_.bodies.size());
        shot.search.limit = 2'000'000;
        shot.search.isCutShort = settings_.kind == spatial::IndexKind::Brute &&
                                 scene_.bodies.size() > spatial::mostBodiesForBruteForce;
        if (!shot.search.isCutShort) index_.findPairs(shot.search);
        shot.pairs = shot.search.pairs.size();
        for (const spatial::BodyPair pair : std::exchange(shot.search.pairs, {}))
            shot.overlapsAnother[indexOf(pair.first)] = shot.overlapsAnother[indexOf(pair.second)] =
                true;
        return std::make_shared<const IndexSnapshot>(std::move(shot));
    }

    [[nodiscard]] const spatial::SpatialIndex<2>& index() const { return index_; }

private:
    BodyScene scene_;
    Drift drift_;
    spatial::IndexSettings settings_;
    spatial::SpatialIndex<2> index_;
};

SpatialSession::SpatialSession(const Workspace& workspace)
    : workspace_(workspace), worker_(std::make_shared<Worker>()) {
    ticker_.setInterval(std::chrono::milliseconds(33));
    connect(&ticker_, &QTimer::timeout, this, [this] { outdate(Stale::Positions); });
    connect(&workspace, &Workspace::opened, this, [this] {
        query_.drag.reset();
        setMoving(false);
        setTestObjects(state().testObjects);
        introduce();
        emit setupChanged();
    });
    connect(&workspace, &Workspace::levelChanged, this, [this](const LevelChange& change) {
        if (!change.affectsPaths() || !state().setup.includesLevel) return;
        outdate(Stale::Index);
        emit sceneChanged();
    });
}

void SpatialSession::setActive(bool active) {
    isActive_ = active;
    if (!active) setMoving(false);
    introduce();
    work();
}

void SpatialSession::introduce() {
    constexpr std::size_t enoughObjects = 300;
    if (!isActive_ || !std::exchange(state().isNew, false)) return;
    // A few long walls all stay in the root, and show nothing of how an index works.
    if (state().testObjects.empty() && level().objects.size() < enoughObjects)
        setTestObjects(scatterBodies(level().grid, Scatter::Clustered, enoughObjects, 0));
}

void SpatialSession::setSetup(const IndexSetup& setup) {
    if (setup == state().setup) return;
    const IndexSetup old = std::exchange(state().setup, setup);
    outdate(Stale::Index);
    emit setupChanged();
    if (old.includesLevel != setup.includesLevel || old.keepsFixedApart != setup.keepsFixedApart)
        emit sceneChanged();
}

void SpatialSession::setTestObjects(Bodies bodies) {
    state().testObjects = bodies;
    newTestObjects_ = std::move(bodies);
    choose(std::nullopt);
    outdate(Stale::Index);
    emit sceneChanged();
}

void SpatialSession::setMoving(bool moving) {
    if (moving == isMoving()) return;
    sinceMove_.start();
    if (moving) {
        ticker_.start();
    } else {
        ticker_.stop();
    }
    emit setupChanged();
}

void SpatialSession::setQuery(const DraggedQuery& query) {
    query_ = query;
    outdate(Stale::Answer);
}

void SpatialSession::setView(const IndexView& view) {
    if (std::exchange(view_, view) != view) emit viewChanged();
}

void SpatialSession::choose(std::optional<IndexChoice> choice) {
    if (std::exchange(choice_, choice) != choice) emit choiceChanged();
}

void SpatialSession::chooseBody(spatial::BodyId body) {
    choose(IndexChoice{snapshot_->map.homes.at(indexOf(body)), body});
}

void SpatialSession::outdate(Stale stale) {
    stale_ = std::max(stale_, stale);
    work();
}

void SpatialSession::work() {
    // A job is never given up for a newer one, or a drag would show nothing until it ended.
    if (!isActive_ || job_.isRunning() || stale_ == Stale::Nothing) return;
    const Stale stale = std::exchange(stale_, Stale::Nothing);
    const double seconds = stale == Stale::Positions
                               ? std::min(static_cast<double>(sinceMove_.restart()) / 1000, 0.2)
                               : 0;
    const auto fresh = std::make_shared<std::optional<Bodies>>(std::exchange(newTestObjects_, {}));
    job_.start(
        [worker = worker_, level = stale == Stale::Index ? level() : Level(), setup = state().setup,
         query = query_, stale, seconds, fresh](const KeepGoing&) {
            if (*fresh) worker->setTestObjects(std::move(**fresh));
            if (stale == Stale::Index) worker->rebuild(level, setup);
            if (stale == Stale::Positions) worker->move(seconds);
            return std::pair(stale > Stale::Answer ? worker->snapshot() : nullptr,
                             std::make_shared<const QueryRecord>(query.ask(worker->index())));
        },
        [this, stale](auto result) {
            record_ = std::move(result.second);
            if (result.first) adopt(std::move(result.first), stale == Stale::Positions);
            emit answered();
            work();
        });
}

void SpatialSession::adopt(std::shared_ptr<const IndexSnapshot> snapshot, bool hasSameBodies) {
    const auto old = std::exchange(snapshot_, std::move(snapshot));
    const spatial::IndexMap& map = snapshot_->map;
    if (const auto was = std::exchange(choice_, {})) {
        const spatial::MappedNode& node = old->map.nodes[was->node];
        if (was->body && old->map.homes.size() == map.homes.size()) {
            choice_ = {map.homes[indexOf(*was->body)], was->body};
        } else if (const auto same = map.find(node.part, node.key); same && hasSameBodies) {
            choice_ = {*same};
        }
    }
    emit indexed();
}

} // namespace waysmith::editor
