// The flight's ends and settings, its answer, and stepping through its search.
#pragma once

#include "inspect/controls.hpp"
#include "inspect/track.hpp"
#include "modes/volume/flier.hpp"
#include "modes/volume/volume_page.hpp"

namespace waysmith::editor {

class FlightPage final : public VolumePage, public Track {
    Q_OBJECT

public:
    FlightPage(VolumeSession& session, VolumeStage& stage);

    [[nodiscard]] QList<QAction*> commands() const override {
        return {fly_, follow_, reset_, free_};
    }
    [[nodiscard]] Flier& flier() const { return *flier_; }
    void draw() override;
    [[nodiscard]] Legend legend() const override;

    /// A position is a number of events.
    [[nodiscard]] int position() const override { return std::min(position_, last()); }
    [[nodiscard]] int last() const override;
    void goTo(int position) override;
    /// A step is one expansion with the neighbours that it tries.
    [[nodiscard]] int stepFrom(int position, int way) const override;
    [[nodiscard]] Timeline::Series series() const override;
    [[nodiscard]] QString positionText() const override;
    [[nodiscard]] QString words() const override;

private:
    void showAnswer();
    void showEnds();
    void freeEnds();
    void drawStep();
    [[nodiscard]] bool showsSearch() const {
        return position() < last() || showsSearch_->isChecked();
    }
    /// The expansions that have begun.
    [[nodiscard]] std::size_t steps() const;

    QComboBox* algorithm_ = nullptr;
    QCheckBox* smooths_ = nullptr;
    QCheckBox* showsSearch_ = nullptr;
    Flier* flier_;
    QLabel* source_;
    QLabel* answer_;
    QAction* fly_;
    QAction* follow_;
    QAction* reset_;
    QAction* free_;
    int position_ = std::numeric_limits<int>::max(); ///< It stays at the end of any search.
};

} // namespace waysmith::editor
