// Keeps the movement range of the unit at S, and its turns along the live path, up to date.
#pragma once

#include "document/workspace.hpp"
#include "modes/paint/movement_range.hpp"

namespace waysmith::editor {

class RangeSession final : public QObject {
    Q_OBJECT

public:
    static constexpr double mostPoints = 9999;

    struct Answer {
        MovementRange range{};
        std::optional<Turns> turns{}; ///< Nothing without a path to the goal.
        std::vector<Cell> path{};
    };

    explicit RangeSession(Workspace& workspace);

    [[nodiscard]] Workspace& workspace() const { return workspace_; }

    /// Each level has its own of these two, and each profile its own points.
    [[nodiscard]] bool isShown() const;
    [[nodiscard]] double points() const;
    void setShown(bool shown);
    void setPoints(double points);
    /// It works only while Paint mode is in use.
    void setActive(bool active);

    /// Null while it is not shown. After an edit it is the old one for a moment.
    [[nodiscard]] const Answer* answer() const { return answer_ ? &*answer_ : nullptr; }

signals:
    void changed();

private:
    void refresh();

    Workspace& workspace_;
    bool isActive_ = false;
    std::optional<Answer> answer_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
