// A small game that runs while the window does. It is the only one that the monkey attaches to:
// random text in the dialog could name any host.
#pragma once

#include "support/levels.hpp"

#include <waysmith/capture/recorder.hpp>
#include <waysmith/play/simulation.hpp>
#include <waysmith/search/path_finder.hpp>

#include <QTimer>

class QDialog;

namespace waysmith::test {

class RunningGame {
public:
    RunningGame();

    /// Fills in the dialog, mostly with the right token, and presses Enter.
    void answer(QDialog& dialog, Dice& dice) const;

private:
    void playFrame();

    Dice dice_{1};
    LiveNavigation world_;
    Simulation crowd_;
    std::optional<Recorder> listener_;
    PathFinder finder_;
    QTimer frames_;
};

} // namespace waysmith::test
