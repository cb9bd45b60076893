// The capture of the tab in front: the frame that is shown, the chosen question, and the game.
#pragma once

#include "canvas/colour_pyramid.hpp"
#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "modes/capture/game_link.hpp"
#include "modes/capture/question_rows.hpp"

#include <waysmith/tools/captured/asking_again.hpp>

namespace waysmith::editor {

struct CaptureState final : LevelState {
    std::shared_ptr<Capture> capture; ///< Null for an ordinary level.
    std::unique_ptr<GameLink> link;   ///< Null for a file.
    bool isFollowing = false;
    std::size_t frame = 0;
    std::vector<CapturedUnit> units;
    QuestionRows rows;
    std::optional<std::uint32_t> chosen;
    QString problem; ///< Why the chosen one cannot be asked again, or what differs if it is.
    std::vector<Habit> habits;
    bool showsHeat = false;
    std::optional<Tint> heat;
    double hottest = 0;
};

class CaptureSession final : public QObject {
    Q_OBJECT

public:
    explicit CaptureSession(Workspace& workspace);

    [[nodiscard]] const CaptureState& state() const { return workspace_.state<CaptureState>(); }
    [[nodiscard]] const Capture* capture() const { return state().capture.get(); }
    [[nodiscard]] bool isAttached() const { return state().link && state().link->isOpen(); }
    /// Null unless there is one.
    [[nodiscard]] const CapturedQuestion* chosen() const;

    /// Each opens a tab.
    void open(Capture capture, Origin origin);
    void attach(std::unique_ptr<GameLink> link);
    void detach();

    /// It stops following, and lets go of the chosen question.
    void seek(std::size_t frame);
    void setFollowing(bool follows);
    /// Goes to its frame and its map, and then to the debugger if that is wanted.
    void choose(std::uint32_t question, bool wantsDebugger);
    /// A tab of its own, with any chosen question on it.
    void openMomentAsLevel();

    void changeFilter(const std::function<void(QuestionFilter&)>& change);
    void sortBy(QuestionRows::Column column, bool isDescending);
    void setShowsHeat(bool shows);

signals:
    /// The frame, the units or the chosen question.
    void momentChanged();
    /// The capture has grown, or the table, the habits or the link are other than they were.
    void summaryChanged();
    void heatChanged();
    void warned(const QString& message);

private:
    [[nodiscard]] CaptureState& own() const { return workspace_.state<CaptureState>(); }
    void showFront();
    void showFrame(std::size_t frame, Level level);
    void keepUp();
    void summarise();
    void findHabits();
    void findHeat();
    void adopt(const Result<GameSearch>& search, const AnswerSummary& again, bool wantsDebugger);

    Workspace& workspace_;
    QTimer ticker_;
    QElapsedTimer sinceSummary_;
    std::size_t bytesShown_ = 0;
    std::size_t bytesSummarised_ = 0;
    std::shared_ptr<CapturedMaps> maps_; ///< Only `asking_` uses it.
    BackgroundJob asking_;
    BackgroundJob habitJob_;
    BackgroundJob heatJob_;
};

} // namespace waysmith::editor
