// The document in front. Panels and tools listen here, and so outlive any one document.
#pragma once

#include "document/document.hpp"
#include "document/route.hpp"

#include <memory>

namespace waysmith::editor {

class Workspace final : public QObject {
    Q_OBJECT

public:
    /// Starts with a small empty level, so that there is always a document.
    explicit Workspace(Algorithms algorithms = Algorithms());
    ~Workspace() override;

    void open(Level level, Origin origin);

    [[nodiscard]] Document& document() const { return *document_; }
    [[nodiscard]] const Level& level() const { return document_->level(); }
    [[nodiscard]] Route& route() const { return *route_; }
    [[nodiscard]] const Algorithms& algorithms() const { return algorithms_; }

signals:
    /// The document is about to be replaced.
    void closing();
    /// Followed by `levelChanged` with every flag set, and by the other changes.
    void opened();
    void levelChanged(const waysmith::editor::LevelChange& change);
    void statusChanged();
    void editRefused(const QString& cause);
    void routeOutdated();
    void routeChanged();

private:
    Algorithms algorithms_;
    std::unique_ptr<Document> document_;
    std::unique_ptr<Route> route_;
};

} // namespace waysmith::editor
