// Who sees a target, and why or why not.
#pragma once

#include "modes/sight/sight_page.hpp"

class QComboBox;
class QLabel;

namespace waysmith::editor {

class RowTable;

class DetectionPage final : public SightPage {
    Q_OBJECT

public:
    explicit DetectionPage(SightSession& session);

    [[nodiscard]] const Overlay* marks() const override { return &marks_; }

private:
    struct Answer {
        ObjectId watcher{};
        Detection found{};
    };

    void useChanged() override;
    void listTargets();
    void ask();
    void paint(QPainter& painter, const Scene& scene) const;

    QComboBox* targets_;
    RowTable* watchers_;
    QLabel* heading_;
    QLabel* tests_;
    Marks marks_;
    std::vector<Answer> answers_; ///< Those that got farthest through the tests first.
    std::optional<Answer> explained_;
};

} // namespace waysmith::editor
