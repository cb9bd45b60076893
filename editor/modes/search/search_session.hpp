// What every view of the search debugger shows: the recorded search, the moment and the selection.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "inspect/transport.hpp"
#include "overlays/search_overlay.hpp"

#include <waysmith/tools/explain/breakpoints.hpp>

namespace waysmith::editor {

/// The second search of a comparison.
struct Comparison {
    AlgorithmChoice algorithm = AlgorithmChoice::of(Algorithm::Dijkstra);
    std::optional<std::string> profile{}; ///< Nothing for the live path's.
};

struct SessionSettings {
    SearchTask task = SearchTask::Path;
    SearchColouring colouring = SearchColouring::State;
    std::vector<Cell> moreGoals{};
    double budget = 12;
    std::optional<Comparison> compared{};
    std::shared_ptr<const Trace> trace{}; ///< In place of `compared`. It is not kept for a restart.
    std::vector<Cell> otherUnits{};
    std::vector<Cell> zonesOfControl{};
    std::vector<Cell> danger{};

    /// What a game asked with, which those three show roughly, until the user changes them.
    std::optional<Question::Conditions> asked{};

    void takeOver(const Question& question);
    /// Nothing if there is none of those.
    [[nodiscard]] std::optional<Situation> situation() const;
    /// In the colouring that suits it.
    void showTask(SearchTask shown) {
        task = shown;
        colouring = task == SearchTask::Flow ? SearchColouring::G : SearchColouring::State;
    }
};

/// One level's search, as the debugger has it.
struct SearchState final : LevelState {
    void describe(SetUp& setUp) override;

    SessionSettings settings;
    Breakpoints breakpoints;
    std::size_t step = 0;
    bool isHeldAtEnd = false;
    bool hasBeenShown = false;
    std::weak_ptr<const GameSearch> takenOver;
    std::optional<Cell> selected;
};

/// Records the live path's search again whenever that changes, and stays at the same step.
class SearchSession final : public QObject, public Steppable {
    Q_OBJECT

public:
    explicit SearchSession(Workspace& workspace);

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const SessionSettings& settings() const { return state().settings; }
    void changeSettings(const std::function<void(SessionSettings&)>& change);
    /// Nothing is recorded while nobody is looking.
    void setWatched(bool watched);
    void setShowsRoute(bool shows) { main_.setShowsRoute(shows); }
    /// False while the search on show is of an earlier level or query.
    [[nodiscard]] bool isCurrent() const { return !isStale_ && !job_.isRunning(); }

    [[nodiscard]] const SearchOverlay& main() const { return main_; }
    [[nodiscard]] const SearchOverlay& compared() const { return compared_; }

    /// Of the longer search, when there are two.
    [[nodiscard]] std::size_t stepCount() const;
    [[nodiscard]] std::size_t step() const { return state().step; }
    [[nodiscard]] bool hasLeftStart() const { return state().step > 0 || state().isHeldAtEnd; }
    /// The event that the last move was to, unless it was by whole steps.
    [[nodiscard]] std::optional<EventIndex> focusedEvent() const { return focusedEvent_; }
    [[nodiscard]] const std::optional<Hit>& hit() const { return hit_; }
    void goToStep(std::size_t step);
    void goToEvent(EventIndex event);

    void restart() override;
    void move(Way way, Stride stride) override;
    Progress advance(std::size_t steps) override;
    [[nodiscard]] bool isFinished() const override;
    /// Shows where the four above have got to.
    void publish();

    [[nodiscard]] std::optional<Cell> selected() const { return state().selected; }
    /// The selected cell's events, over the whole search.
    [[nodiscard]] const std::vector<EventIndex>& history() const { return history_; }
    void select(std::optional<Cell> cell);

    [[nodiscard]] const Breakpoints& breakpoints() const { return state().breakpoints; }
    void setBreakpoints(Breakpoints breakpoints);
    void toggleBreakpoint(Cell cell);

signals:
    /// Each of these two is followed by `changed`.
    void recorded();
    void selectionChanged();
    void settingsChanged();
    void breakpointsChanged();
    /// The search, the moment or the selection.
    void changed();

private:
    struct Pictures {
        std::optional<SearchPicture> main;
        std::optional<SearchPicture> compared;
    };

    [[nodiscard]] SearchState& state() const { return workspace_.state<SearchState>(); }
    void showLevelInFront();
    void followGameSearch();
    void recordIfDue();
    void adopt(Pictures pictures);
    void setStep(std::size_t step);
    void setEvent(EventIndex event);
    void findHistory();

    Workspace& workspace_;
    SearchOverlay main_;
    SearchOverlay compared_;
    bool isWatched_ = false;
    bool isStale_ = true;

    EventIndex position_ = 0;
    std::optional<EventIndex> focusedEvent_;
    std::optional<Hit> hit_;
    std::vector<EventIndex> history_;

    EditedWorld comparedWorld_; ///< Only the job uses it.
    BackgroundJob job_;
};

} // namespace waysmith::editor
