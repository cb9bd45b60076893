#include "modes/paint/range_session.hpp"

#include <QJsonDocument>
#include <QJsonObject>

namespace waysmith::editor {
namespace {

struct RangeState final : LevelState {
    void describe(SetUp& setUp) override {
        setUp.keep("showsRange", isShown);
        std::string text = QJsonDocument(points).toJson(QJsonDocument::Compact).toStdString();
        setUp.keep("movementPoints", text);
        points = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    }

    bool isShown = false;
    QJsonObject points; ///< By the name of the profile.
};

QString profileKey(const Workspace& workspace) {
    return QString::fromStdString(workspace.route().profile().name);
}

} // namespace

RangeSession::RangeSession(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::closing, this, [this] {
        job_.cancel();
        answer_.reset();
    });
    connect(&workspace, &Workspace::routeChanged, this, &RangeSession::refresh);
}

bool RangeSession::isShown() const {
    return workspace_.state<RangeState>().isShown;
}

double RangeSession::points() const {
    constexpr double usual = 6;
    const QJsonValue own = workspace_.state<RangeState>().points.value(profileKey(workspace_));
    return std::clamp(own.toDouble(usual), 0.1, mostPoints);
}

void RangeSession::setShown(bool shown) {
    workspace_.state<RangeState>().isShown = shown;
    refresh();
}

void RangeSession::setPoints(double points) {
    workspace_.state<RangeState>().points.insert(profileKey(workspace_), points);
    setShown(true);
}

void RangeSession::setActive(bool active) {
    isActive_ = active;
    refresh();
}

void RangeSession::refresh() {
    const Route& route = workspace_.route();
    if (!isActive_ || !isShown()) {
        job_.cancel();
        answer_.reset();
    } else if (route.isCurrent()) {
        const RouteAnswer& live = route.answer();
        job_.start(
            [map = *live.map, profile = route.profile(), start = live.ends.start, points = points(),
             path = live.path.found() ? live.path.cells
                                      : std::vector<Cell>()](const KeepGoing& keepGoing) {
                return Answer{MovementRange::find(map, profile, start, points, keepGoing),
                              turnsAlong(map, path, points), path};
            },
            [this](Answer answer) {
                answer_ = std::move(answer);
                emit changed();
            });
    }
    emit changed();
}

} // namespace waysmith::editor
