#include "modes/play/walking_keys.hpp"

#include <QKeyEvent>

namespace waysmith::editor {

bool WalkingKeys::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) releaseAll();
    const bool isClaim = event->type() == QEvent::ShortcutOverride;
    if (!isClaim && event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease)
        return false;
    const auto& key = static_cast<QKeyEvent&>(*event);
    constexpr std::array ours{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D};
    const bool isRelease = event->type() == QEvent::KeyRelease;
    if (std::ranges::count(ours, key.key()) == 0 ||
        (key.modifiers() != Qt::NoModifier && !isRelease))
        return false;
    event->accept();
    if (isClaim || key.isAutoRepeat()) return true;
    if (isRelease ? held_.erase(key.key()) > 0 : held_.insert(key.key()).second) steer();
    return true;
}

void WalkingKeys::releaseAll() {
    held_.clear();
    steer();
}

void WalkingKeys::steer() {
    const auto axis = [this](int less, int more) {
        return static_cast<double>(held_.count(more)) - static_cast<double>(held_.count(less));
    };
    const Point direction{axis(Qt::Key_A, Qt::Key_D), axis(Qt::Key_W, Qt::Key_S)};
    if (!steered_ && !held_.empty()) steered_ = session_.hero();
    if (steered_ && (session_.hasBegun() || !held_.empty()))
        session_.apply([id = *steered_, direction](Simulation& simulation) {
            simulation.steer(id, direction);
        });
    if (held_.empty()) steered_.reset();
    if (steered_) emit used();
}

} // namespace waysmith::editor
