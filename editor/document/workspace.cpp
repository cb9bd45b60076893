#include "document/workspace.hpp"

namespace waysmith::editor {

Workspace::Workspace(Algorithms algorithms) : algorithms_(std::move(algorithms)) {
    open(*Level::create({.width = 64, .height = 48}), {tr("Untitled")});
}

Workspace::~Workspace() {
    document_->disconnect(this); // Its history signals as it is cleared.
}

void Workspace::open(Level level, Origin origin) {
    if (document_) {
        emit closing();
        emit routeOutdated();
        document_->disconnect(this);
    }
    route_.reset();
    document_ = std::make_unique<Document>(std::move(level), std::move(origin));
    route_ = std::make_unique<Route>(*document_);

    connect(document_.get(), &Document::changed, this, &Workspace::levelChanged);
    connect(document_.get(), &Document::statusChanged, this, &Workspace::statusChanged);
    connect(document_.get(), &Document::editRefused, this, &Workspace::editRefused);
    connect(route_.get(), &Route::outdated, this, &Workspace::routeOutdated);
    connect(route_.get(), &Route::changed, this, &Workspace::routeChanged);

    emit opened();
    emit levelChanged(LevelChange::everything());
    emit statusChanged();
    emit routeChanged();
}

} // namespace waysmith::editor
