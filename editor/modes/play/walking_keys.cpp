#include "modes/play/walking_keys.hpp"

#include <QKeyEvent>

namespace waysmith::editor {

WalkingKeys::WalkingKeys(PlaySession& session) : session_(session) {
    connect(&session, &PlaySession::changed, this, &WalkingKeys::followRun);
    connect(&session.workspace(), &Workspace::closing, this, [this] {
        held_.clear();
        steered_.reset();
        crossingSince_.reset();
    });
}

void WalkingKeys::followRun() {
    if (!steered_ || !session_.hasBegun() ||
        static_cast<std::size_t>(*steered_) >= session_.agents().size()) {
        cell_.reset();
        crossingSince_.reset();
        return;
    }
    const Agent& agent = session_.agent(*steered_);
    const Cell cell = session_.workspace().level().grid.cellAt(agent.at);
    const auto before = std::exchange(cell_, cell);
    if (!crossingSince_) {
        if (before && before != cell) takeAnyLink(agent, cell);
    } else if (session_.tick() < *crossingSince_ ||
               (session_.frame().tick > *crossingSince_ && !agent.isOnItsWay())) {
        crossingSince_.reset();
        steer();
    }
}

void WalkingKeys::takeAnyLink(const Agent& agent, Cell from) {
    for (const Link& link : session_.workspace().level().links) {
        const Cell to = link.from == from ? link.to : link.from;
        if (!link.leads(from, to) ||
            !link.serves(agent.profile.empty() ? defaultProfile : std::string_view(agent.profile)))
            continue;
        crossingSince_ = session_.tick();
        session_.apply(
            [id = agent.id, to](Simulation& simulation) { simulation.order(std::array{id}, to); });
        return;
    }
}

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
    crossingSince_.reset();
    steer();
}

void WalkingKeys::steer() {
    if (crossingSince_) return; // It goes on with whatever is held when it is over.
    const auto axis = [this](int less, int more) {
        return static_cast<double>(held_.count(more)) - static_cast<double>(held_.count(less));
    };
    const Point direction{axis(Qt::Key_A, Qt::Key_D), axis(Qt::Key_W, Qt::Key_S)};
    if (!steered_ && !held_.empty()) steered_ = session_.hero();
    if (steered_ && (session_.hasBegun() || !held_.empty()))
        session_.apply([id = *steered_, direction](Simulation& simulation) {
            simulation.steer(id, direction);
        });
    if (held_.empty()) {
        steered_.reset();
        cell_.reset();
    }
    if (steered_) emit used();
}

} // namespace waysmith::editor
