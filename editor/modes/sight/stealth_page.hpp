// Where and when an intruder gets past the guards.
#pragma once

#include "canvas/camera.hpp"
#include "modes/sight/sight_page.hpp"
#include "overlays/sight_tints.hpp"

class QLabel;

namespace waysmith::editor {

class RowTable;

class StealthPage final : public SightPage {
    Q_OBJECT

public:
    StealthPage(SightSession& session, Camera& camera);

    [[nodiscard]] const Overlay* tint() const override { return &tint_; }
    [[nodiscard]] const Overlay* marks() const override { return &marks_; }
    [[nodiscard]] bool showsCones() const override { return departure_.has_value(); }

private:
    struct Report {
        Tint tint{};
        std::vector<BlindSpot> blindSpots{};
        Intrusion way{};
        std::vector<std::pair<int, int>> windows{}; ///< First and last frames of safe departures.
        int frames = 1;
        double speed = 1;
        QString start{};
        QString goal{};
        QStringList keys{};
        QStringList causes{}; ///< Of there being no way.
    };
    struct Question {
        std::shared_ptr<const PatrolSchedule> schedule{};
        /// The level's player and goal areas come before these two.
        Profile profile{};
        std::optional<Ends> ends{};

        friend bool operator==(const Question&, const Question&) = default;
    };

    void useChanged() override { analyse(); }
    void analyse();
    [[nodiscard]] Report answer(const Question& question, const KeepGoing& keepGoing);
    void showReport();
    [[nodiscard]] QString routeWords() const;
    void paint(QPainter& painter, const Scene& scene) const;

    QLabel* route_;
    QLabel* windowHint_;
    RowTable* windows_;
    RowTable* blindSpots_;
    TintOverlay tint_;
    Marks marks_;
    Question asked_;
    Report report_;
    std::optional<double> departure_;      ///< When the walker that is drawn sets off.
    std::optional<std::size_t> blindSpot_; ///< Among the report's.

    // Only the job touches these.
    EditedWorld world_;
    std::shared_ptr<const PatrolSchedule> watched_;
    WatchMap watch_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
