// Keeps the scene, the octree and the flight in step with the level, and knows what is chosen.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "modes/volume/volume_worker.hpp"

namespace waysmith::editor {

enum class FlightEnd : std::uint8_t { Start, Goal };
enum class ObstacleIndex : std::size_t {};
enum class BvhNode : std::uint32_t {};

using VolumeChoice = std::variant<std::monostate, FlightEnd, ObstacleIndex, Cube, BvhNode>;

class VolumeSession final : public QObject {
    Q_OBJECT

public:
    VolumeSession(Workspace& workspace, const Formats& formats);

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const Level& level() const { return workspace_.level(); }
    /// Nothing is worked out while it is not.
    void setActive(bool active);
    [[nodiscard]] bool isCurrent() const { return !job_.isRunning() && !isStale_; }
    [[nodiscard]] double progress() const { return worker_->progress; }
    /// Gives up the work in hand, until the next change.
    void stop();
    void reload();

    [[nodiscard]] const VolumeState& state() const { return state_; }
    void setFlight(FlightQuery::Algorithm algorithm, bool smooths);

    /// Where the user has put it, or else over the live path's.
    [[nodiscard]] Point3 end(FlightEnd which) const;
    /// For an edit. From then on, that end stays where it is put.
    Point3& endIn(Level& level, FlightEnd which) const;
    /// The point itself if it is free, or if nothing is.
    [[nodiscard]] Point3 freePointNear(const Point3& point) const;

    /// It is always of something that exists.
    [[nodiscard]] const VolumeChoice& choice() const { return choice_; }
    template <class Kind>
    [[nodiscard]] std::optional<Kind> chosen() const {
        const Kind* own = std::get_if<Kind>(&choice_);
        return own != nullptr ? std::optional(*own) : std::nullopt;
    }
    void choose(const VolumeChoice& choice);
    [[nodiscard]] std::optional<Box3> chosenBox() const;

signals:
    void busyChanged();
    /// Another file or level, not the same one repainted.
    void sceneReplaced();
    void stateChanged();
    void choiceChanged();

private:
    void noteEdit(const LevelChange& change);
    void followRoute();
    void work();
    void adopt(VolumeState state);

    Workspace& workspace_;
    std::shared_ptr<VolumeWorker> worker_;
    VolumeState state_;
    VolumeSettings seen_;
    FlightQuery query_;
    std::optional<Ends> onFoot_;
    VolumeChoice choice_;
    int sceneEdition_ = 0;
    bool isActive_ = false;
    bool isStale_ = true;
    bool isSceneStale_ = true;
    bool isReplaced_ = true;
    BackgroundJob job_;
};

} // namespace waysmith::editor
