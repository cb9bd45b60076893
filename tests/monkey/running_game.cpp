#include "monkey/running_game.hpp"

#include "monkey/hands.hpp"

#include <QDialog>
#include <QLineEdit>

namespace waysmith::test {
namespace {

template <class Value>
Value made(Result<Value> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return *std::move(result);
}

} // namespace

RunningGame::RunningGame()
    : world_(made(LiveNavigation::create(roomyLevel(dice_, {40, 24})))),
      crowd_(made(Simulation::create(world_))),
      listener_(made(Recorder::forEditor(world_, {.port = 0}))) {
    const Grid& grid = world_.level().grid;
    for (int count = 0; count < 8; ++count)
        std::ignore = crowd_.add({.at = grid.centre(dice_.cellIn(grid))});
    QObject::connect(&frames_, &QTimer::timeout, [this] { playFrame(); });
    frames_.start(50);
}

void RunningGame::playFrame() {
    const Grid grid = world_.level().grid;
    for (const Agent& agent : crowd_.agents()) {
        if (dice_.chance(2)) crowd_.order(std::array{agent.id}, dice_.cellIn(grid));
    }
    if (dice_.chance(10))
        crowd_.edit(SetTerrain{dice_.cellIn(grid), dice_.chance(20) ? wall : plain});
    finder_.find(world_.costMap()->askedBy(dice_.between(1, 5), "scout"),
                 {dice_.cellIn(grid), dice_.cellIn(grid)});
    crowd_.tick();
    world_.endFrame();
    // Now and then the game is started again, and so drops the editor.
    if (dice_.between(0, 999) == 0) listener_ = made(Recorder::forEditor(world_, {.port = 0}));
}

void RunningGame::answer(QDialog& dialog, Dice& dice) const {
    const auto fields = dialog.findChildren<QLineEdit*>();
    fields.at(0)->setText(QString::fromStdString(listener_->address()));
    fields.at(1)->setFocus();
    hands::enter(*fields.at(1),
                 dice.chance(85) ? QString::fromStdString(listener_->token()) : "a wrong one");
}

} // namespace waysmith::test
