#include "inspect/transport.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QHBoxLayout>
#include <QSlider>
#include <QToolButton>

#include <cmath>

namespace waysmith::editor {
namespace {

/// The slider's notches run 1, 2, 5, 10, 20 and so on, up to a million steps a second.
constexpr std::array<double, 3> notchesInDecade{1, 2, 5};
constexpr int fastestNotch = 18;
constexpr int firstNotch = 5;

} // namespace

Transport::Transport(Steppable& subject, QWidget* parent)
    : QWidget(parent), subject_(subject), speed_(new QSlider(Qt::Horizontal)) {
    play_ = makeAction(this, {tr("&Play"), "play", {Qt::Key_F5}, tr("Play or pause")},
                       [this] { togglePlay(); });
    controls_ = {
        makeAction(this, {tr("&Restart"), "restart", {Qt::SHIFT | Qt::Key_F5}},
                   [this] { restart(); }),
        makeAction(this, {tr("&Step"), "step", {Qt::Key_F10, Qt::Key_Period}}, [this] { step(); }),
        play_,
        makeAction(this, {tr("Run to &End"), "to-end", {Qt::Key_F8}}, [this] { runToEnd(); })};

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 4, 10, 0);
    for (QAction* control : controls_) {
        QToolButton* button = buttonFor(control);
        button->setIconSize({20, 20});
        // "Pause" is wider than "Play", and the buttons must not move under the mouse.
        if (control == play_) button->setMinimumWidth(button->sizeHint().width() + 16);
        row->addWidget(button);
    }
    auto* speedText = new PlainLabel;
    const auto showSpeed = [this, speedText] {
        speedText->setText(tr("%1 / s").arg(costText(stepsPerSecond())));
    };
    speed_->setAccessibleName(tr("Speed"));
    speed_->setToolTip(tr("Steps a second (F6 and F7)"));
    speed_->setRange(0, fastestNotch);
    speed_->setPageStep(1);
    speed_->setValue(firstNotch);
    speed_->setFixedWidth(130);
    connect(speed_, &QSlider::valueChanged, this, showSpeed);
    showSpeed();
    row->addSpacing(16);
    row->addWidget(new QLabel(tr("Speed")));
    row->addWidget(speed_);
    row->addWidget(speedText, 1);

    const auto changeSpeed = [this](int by) {
        return [this, by] { speed_->setValue(speed_->value() + by); };
    };
    controls_ << makeAction(this, {tr("&Faster"), {}, {Qt::Key_F7}}, changeSpeed(1))
              << makeAction(this, {tr("S&lower"), {}, {Qt::Key_F6}}, changeSpeed(-1));

    ticker_.setInterval(std::chrono::milliseconds(16));
    connect(&ticker_, &QTimer::timeout, this, &Transport::tick);
}

QList<QAction*> Transport::controls() const {
    return controls_;
}

void Transport::pause() {
    setMotion(Motion::Paused);
}

void Transport::runToEnd() {
    setMotion(Motion::Rushing);
    tick();
}

double Transport::stepsPerSecond() const {
    const auto [decade, notch] =
        std::div(speed_->value(), static_cast<int>(notchesInDecade.size()));
    return notchesInDecade[notch] * std::pow(10, decade);
}

void Transport::setMotion(Motion motion) {
    motion_ = motion;
    isHeldAtEnd_ = motion == Motion::Rushing;
    const bool paused = motion == Motion::Paused;
    play_->setText(paused ? tr("&Play") : tr("&Pause"));
    play_->setIcon(themedIcon(paused ? "play" : "pause"));
    stepsOwed_ = 1;
    sinceTick_.start();
    if (paused) {
        ticker_.stop();
    } else {
        ticker_.start();
    }
}

void Transport::restart() {
    pause();
    subject_.restart();
    emit moved();
}

void Transport::step() {
    pause();
    subject_.advance(1);
    isHeldAtEnd_ = subject_.isFinished();
    emit moved();
}

void Transport::togglePlay() {
    if (motion_ != Motion::Paused) {
        pause();
        return;
    }
    if (subject_.isFinished()) subject_.restart();
    setMotion(Motion::Playing);
}

void Transport::tick() {
    constexpr qint64 millisecondsPerTick = 10;
    constexpr double stepsPerSlice = 2000;
    const double seconds = std::min(static_cast<double>(sinceTick_.restart()) / 1000, 0.1);
    stepsOwed_ = motion_ == Motion::Rushing ? HUGE_VAL : stepsOwed_ + seconds * stepsPerSecond();
    if (stepsOwed_ < 1) return;

    while (stepsOwed_ >= 1 && !subject_.isFinished() &&
           sinceTick_.elapsed() < millisecondsPerTick) {
        const double steps = std::floor(std::min(stepsOwed_, stepsPerSlice));
        if (!subject_.advance(static_cast<std::size_t>(steps))) break;
        stepsOwed_ -= steps;
    }
    stepsOwed_ = std::min(stepsOwed_, 1.0); // What did not fit is forgiven, not piled up.
    if (subject_.isFinished()) {
        pause();
        isHeldAtEnd_ = true;
    }
    emit moved();
}

} // namespace waysmith::editor
