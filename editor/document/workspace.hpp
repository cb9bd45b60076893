// The open documents. Panels and tools listen here for the one in front, and so outlive any one.
#pragma once

#include "document/document.hpp"
#include "document/route.hpp"

#include <QPointer>

#include <memory>

namespace waysmith::editor {

class Workspace final : public QObject {
    Q_OBJECT

public:
    /// Starts with a small empty level, so that there is always a document.
    explicit Workspace(Algorithms algorithms = Algorithms());
    ~Workspace() override;

    /// In place of the document in front.
    void open(Level level, Origin origin);
    /// Beside the others, and in front.
    void add(Level level, Origin origin);
    void bringToFront(std::size_t index);
    void closeFront();

    [[nodiscard]] std::size_t count() const { return tabs_.size(); }
    [[nodiscard]] std::size_t frontIndex() const { return front_; }
    [[nodiscard]] Document& documentAt(std::size_t index) const {
        return *tabs_.at(index).document;
    }
    [[nodiscard]] bool holds(DocumentId id) const {
        return std::ranges::any_of(tabs_,
                                   [id](const Tab& tab) { return tab.document->id() == id; });
    }
    /// Whether there is only the empty level that stands in for none, and it is untouched.
    [[nodiscard]] bool isVacant() const;

    [[nodiscard]] Document& document() const { return documentAt(front_); }
    [[nodiscard]] const Level& level() const { return document().level(); }
    [[nodiscard]] Route& route() const { return *tabs_[front_].route; }
    [[nodiscard]] const Algorithms& algorithms() const { return algorithms_; }

signals:
    /// Another document is about to come to the front, or this one to change its size.
    void closing();
    /// Followed by `levelChanged` with every flag set, and by the other changes.
    void opened();
    void levelChanged(const waysmith::editor::LevelChange& change);
    /// After all have had `levelChanged`. A panel that is shown sooner would read a mode's old
    /// state.
    void changeHeard();
    void statusChanged();
    void layersChanged();
    void editRefused(const QString& cause);
    void routeOutdated();
    void routeChanged();
    /// A mode asks for the live path's search to be shown step by step.
    void debuggerWanted();

private:
    struct Tab {
        std::unique_ptr<Document> document{};
        std::unique_ptr<Route> route{};
    };

    static Tab tabFor(Level level, Origin origin);
    void fillVacancy();
    void leaveFront();
    void enterFront();
    void announce(const LevelChange& change);
    void followNewSize();

    Algorithms algorithms_;
    std::vector<Tab> tabs_;
    std::size_t front_ = 0;
    QPointer<Document> standIn_;
};

} // namespace waysmith::editor
