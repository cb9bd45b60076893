// Keeps the whole index in view, as its root is often larger than the map, until the user moves
// the view.
#pragma once

#include "canvas/camera.hpp"
#include "modes/spatial/spatial_session.hpp"

namespace waysmith::editor {

class RootFrame final : public QObject {
public:
    RootFrame(SpatialSession& session, Camera& camera);

    void hold();
    /// Unless the user has moved the view, it goes back to what it showed before.
    void release();

private:
    void frame();
    void followCamera();

    SpatialSession& session_;
    Camera& camera_;
    std::optional<Camera::Place> before_; ///< While it holds.
    std::optional<Viewport> framed_;
};

} // namespace waysmith::editor
