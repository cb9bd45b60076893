// One tab of Volume mode's panel. Only the one in use draws in the view.
#pragma once

#include "inspect/node_tree.hpp"
#include "modes/volume/volume_stage.hpp"
#include "window/mode_page.hpp"

namespace waysmith::editor {

class VolumePage : public ModePage {
public:
    /// Of the sheets `Fills`, `Wires`, `Dots` and `Trail`, it draws all that it uses.
    virtual void draw() {}
    [[nodiscard]] virtual Legend legend() const { return {}; }

protected:
    VolumePage(VolumeSession& session, VolumeStage& stage, const QString& title)
        : ModePage(title), session_(session), stage_(stage) {}

    [[nodiscard]] VolumeSession& session() const { return session_; }
    [[nodiscard]] VolumeStage& stage() const { return stage_; }
    [[nodiscard]] const VolumeState& state() const { return session_.state(); }

private:
    VolumeSession& session_;
    VolumeStage& stage_;
};

/// A page whose tree of boxes the inspector lists.
class BoxTree {
public:
    virtual ~BoxTree() = default;

    /// The same one for as long as the tree is the same. Null if there is none.
    [[nodiscard]] virtual std::shared_ptr<const TreeSource> rows() const = 0;
    [[nodiscard]] virtual VolumeChoice choiceOf(std::size_t node) const = 0;
    [[nodiscard]] virtual std::optional<std::size_t> chosenNode() const = 0;
    /// Of the chosen node, in several lines; or what to do if there is none.
    [[nodiscard]] virtual QString details() const = 0;
    /// What a click chooses. `hit` is where its ray meets the geometry or the slice plane.
    [[nodiscard]] virtual VolumeChoice pick(const spatial::Ray<3>& ray,
                                            std::optional<double> hit) const = 0;
    /// Boxes to mark beside the chosen one.
    [[nodiscard]] virtual std::vector<Box3> relatives() const = 0;
};

/// "1, 2.5, 3".
QString pointText(const Point3& point);

} // namespace waysmith::editor
