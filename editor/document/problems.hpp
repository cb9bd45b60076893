// The results of the checks of the level in front, kept up to date on another thread.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"

#include <waysmith/tools/checks/checks.hpp>

namespace waysmith::editor {

class Problems final : public QObject {
    Q_OBJECT

public:
    /// A level of more than a million cells is checked only while someone watches.
    enum class State : std::uint8_t { Current, Checking, Unchecked };

    explicit Problems(const Workspace& workspace);

    [[nodiscard]] State state() const { return state_; }
    /// While it is checking, these are from before the last edit.
    [[nodiscard]] const std::vector<CheckResult>& results() const { return results_; }
    [[nodiscard]] const std::vector<Problem>& all() const { return all_; }
    void setWatched(bool isWatched);

signals:
    void changed();
    /// The user has gone to one.
    void visited(const waysmith::Problem& problem);
    /// A mode asks for the Problems panel while it is in use.
    void panelWanted(bool isWanted);

private:
    void outdate();
    void adopt(std::vector<CheckResult> results, State state);

    const Workspace& workspace_;
    std::vector<CheckResult> results_;
    std::vector<Problem> all_;
    State state_ = State::Unchecked;
    bool isWatched_ = false;
    QTimer pause_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
