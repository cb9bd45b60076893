#include "modes/spatial/root_frame.hpp"

namespace waysmith::editor {

RootFrame::RootFrame(SpatialSession& session, Camera& camera) : session_(session), camera_(camera) {
    connect(&session, &SpatialSession::indexed, this, [this] {
        followCamera();
        if (!session_.isMoving()) frame();
    });
    // A change of size moves the camera several times.
    connect(&camera, &Camera::moved, this, &RootFrame::followCamera, Qt::QueuedConnection);
}

void RootFrame::hold() {
    if (!before_) before_ = camera_.place();
    framed_.reset();
    if (session_.isCurrent()) frame();
}

void RootFrame::release() {
    followCamera();
    const auto before = std::exchange(before_, std::nullopt);
    if (!before || !std::exchange(framed_, std::nullopt)) return;
    camera_.returnTo(*before);
    if (before->isFitted) camera_.fit();
}

void RootFrame::followCamera() {
    const Viewport& now = camera_.viewport();
    if (!before_ || !framed_ || now == *framed_) return;
    if (now.size != framed_->size) {
        frame();
    } else {
        before_.reset();
    }
}

void RootFrame::frame() {
    if (!before_) return;
    const Point extent = session_.level().grid.extent();
    auto all =
        spatial::Bounds<2>::around({extent.x / 2, extent.y / 2}, {extent.x / 2, extent.y / 2});
    const spatial::IndexMap& map = session_.snapshot()->map;
    for (const std::size_t root : map.roots) {
        if (std::isfinite(map.nodes[root].cell.longestSide()))
            all = all.joinedWith(map.nodes[root].cell);
    }
    camera_.show({all.low[0], all.low[1]}, {all.high[0], all.high[1]}, 0.94);
    framed_ = camera_.viewport();
}

} // namespace waysmith::editor
