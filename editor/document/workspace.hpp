// The open documents. Panels and tools listen here for the one in front, and so outlive any one.
#pragma once

#include "document/document.hpp"
#include "document/route.hpp"

#include <QPointer>

#include <memory>
#include <typeindex>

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
    /// Whether there is only the empty level that stands in for none, and it is untouched.
    [[nodiscard]] bool isVacant() const;

    [[nodiscard]] Document& document() const { return documentAt(front_); }
    [[nodiscard]] const Level& level() const { return document().level(); }
    [[nodiscard]] Route& route() const { return *tabs_[front_].route; }
    [[nodiscard]] const Algorithms& algorithms() const { return algorithms_; }

    /// That of the level in front. It is made on first use, and goes when the level is closed.
    template <class State>
    [[nodiscard]] State& state() const {
        std::unique_ptr<LevelState>& own = tabs_[front_].states[typeid(State)];
        if (!own) {
            own = std::make_unique<State>();
            SetUp saved = setUpOf(tabs_[front_], SetUp::Way::Restore);
            own->describe(saved);
        }
        return static_cast<State&>(*own);
    }
    /// Calls `handler` after each change to any of these members, for as long as `receiver` lasts.
    template <class Handler, class... Parts>
    void onEditOf(const QObject* receiver, Handler handler, Parts Level::*... parts) const {
        connect(this, &Workspace::levelChanged, receiver, [=](const LevelChange& change) {
            if (change.touches(parts...)) handler();
        });
    }
    /// For when its file is next opened. It is done whenever a level leaves the front.
    void saveSetUp();

signals:
    /// Whatever shows a part of a `LevelState` puts it there now.
    void savingSetUp();
    /// Another document is about to come to the front, or this one to change its size.
    void closing();
    /// Followed by `levelChanged` with every flag set, and by the other changes.
    void opened();
    void levelChanged(const waysmith::LevelChange& change);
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
    /// Whether the explanation of the live path is in view.
    void whyShown(bool isShown);

private:
    struct Tab {
        std::unique_ptr<Document> document{};
        std::unique_ptr<Route> route{};
        mutable std::map<std::type_index, std::unique_ptr<LevelState>> states{};
        mutable QVariantMap setUp{};
    };

    [[nodiscard]] SetUp setUpOf(const Tab& tab, SetUp::Way way) const {
        return {way, tab.setUp, tab.document->level(), algorithms_};
    }
    [[nodiscard]] Tab tabFor(Level level, Origin origin) const;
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
