// The index that Spatial mode shows. It lives on a worker, which hands back pictures of it.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "modes/spatial/body_scene.hpp"
#include "modes/spatial/dragged_query.hpp"

#include <waysmith/tools/inspection/index_map.hpp>

#include <QElapsedTimer>
#include <QTimer>

namespace waysmith::editor {

struct IndexSnapshot {
    BodyScene scene{};
    spatial::IndexMap map{};
    std::vector<std::string> warnings{};
    std::vector<bool> overlapsAnother{}; ///< For each body.
    spatial::PairSearch search{};        ///< Without its list.
    std::size_t pairs = 0;
};

struct IndexSetup {
    spatial::IndexSettings settings{.kind = spatial::IndexKind::Orthtree, .capacity = 4};
    bool includesLevel = true;
    bool keepsFixedApart = false;

    friend bool operator==(const IndexSetup&, const IndexSetup&) = default;
};

/// Which nodes are drawn and picked, and how.
struct IndexView {
    bool coloursByLoad = false;
    int shallowest = 0;
    int deepest = std::numeric_limits<int>::max();
    std::optional<spatial::Part> onlyPart{};

    [[nodiscard]] bool shows(spatial::Part part) const { return onlyPart.value_or(part) == part; }
    [[nodiscard]] bool shows(const spatial::MappedNode& node) const {
        return shows(node.part) && node.depth >= shallowest && node.depth <= deepest;
    }
    friend bool operator==(const IndexView&, const IndexView&) = default;
};

/// A node of the snapshot, and perhaps one of the bodies in it.
struct IndexChoice {
    std::size_t node = 0;
    std::optional<spatial::BodyId> body{};

    friend bool operator==(const IndexChoice&, const IndexChoice&) = default;
};

class SpatialSession final : public QObject {
    Q_OBJECT

public:
    explicit SpatialSession(const Workspace& workspace);

    [[nodiscard]] const Level& level() const { return workspace_.level(); }
    /// Nothing is worked out while it is not.
    void setActive(bool active);
    [[nodiscard]] bool isCurrent() const { return !job_.isRunning() && stale_ == Stale::Nothing; }

    [[nodiscard]] const IndexSetup& setup() const { return state().setup; }
    void setSetup(const IndexSetup& setup);
    /// They are not part of the level, and go when it is closed.
    void setTestObjects(Bodies bodies);
    [[nodiscard]] bool isMoving() const { return ticker_.isActive(); }
    void setMoving(bool moving);

    [[nodiscard]] const DraggedQuery& query() const { return query_; }
    void setQuery(const DraggedQuery& query);

    [[nodiscard]] const IndexView& view() const { return view_; }
    void setView(const IndexView& view);
    [[nodiscard]] const std::optional<IndexChoice>& choice() const { return choice_; }
    void choose(std::optional<IndexChoice> choice);
    void chooseBody(spatial::BodyId body);

    /// Never null. The record is of that snapshot.
    [[nodiscard]] const std::shared_ptr<const IndexSnapshot>& snapshot() const { return snapshot_; }
    [[nodiscard]] const std::shared_ptr<const QueryRecord>& record() const { return record_; }

signals:
    void setupChanged();
    /// Other bodies are to be indexed, not merely the same ones elsewhere.
    void sceneChanged();
    void indexed();
    void answered();
    void viewChanged();
    void choiceChanged();

private:
    class Worker;
    struct State final : LevelState {
        [[nodiscard]] bool outlastsResize() const override { return true; }

        bool isNew = true; ///< Until the mode has first shown it.
        IndexSetup setup;
        Bodies testObjects; ///< As they were given.
    };
    /// Each includes those before it.
    enum class Stale : std::uint8_t { Nothing, Answer, Positions, Index };

    [[nodiscard]] State& state() const { return workspace_.state<State>(); }
    void introduce();
    void outdate(Stale stale);
    void work();
    void adopt(std::shared_ptr<const IndexSnapshot> snapshot, bool hasSameBodies);

    const Workspace& workspace_;
    DraggedQuery query_;
    IndexView view_;
    std::optional<IndexChoice> choice_;
    std::optional<Bodies> newTestObjects_;
    std::shared_ptr<const IndexSnapshot> snapshot_ = std::make_shared<const IndexSnapshot>();
    std::shared_ptr<const QueryRecord> record_ = std::make_shared<const QueryRecord>();
    std::shared_ptr<Worker> worker_;
    Stale stale_ = Stale::Index;
    bool isActive_ = false;
    QTimer ticker_;
    QElapsedTimer sinceMove_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
