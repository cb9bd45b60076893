#include "inspect/transport.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QHBoxLayout>
#include <QSlider>
#include <QToolButton>

#include <cmath>

namespace waysmith::editor {
namespace {

constexpr int usualNotch = 5;

/// The slider's notches run 1, 2, 5, 10, 20 and so on, as fiftieths of the usual pace.
double paceAtNotch(int notch) {
    constexpr std::array<double, 3> notchesInDecade{1, 2, 5};
    const auto [decade, within] = std::div(notch, static_cast<int>(notchesInDecade.size()));
    return notchesInDecade[within] * std::pow(10, decade) / 50;
}

} // namespace

QString Steppable::speedText(double stepsPerSecond) const {
    return Transport::tr("%1 steps/s").arg(costText(stepsPerSecond));
}

Transport::Transport(Steppable& subject, const QString& detail, QWidget* parent)
    : QWidget(parent),
      subject_(subject),
      speed_(new QSlider(Qt::Horizontal)),
      speedText_(new PlainLabel) {
    play_ = makeAction(this, {tr("&Play"), "play", {Qt::Key_F5}, tr("Play or pause")},
                       [this] { togglePlay(); });
    using Way = Steppable::Way;
    using Stride = Steppable::Stride;
    const auto mover = [this](const ActionSpec& spec, Way way, Stride stride) {
        return makeAction(this, spec, [this, way, stride] {
            pause();
            subject_.move(way, stride);
            emit moved();
        });
    };
    QAction* back = mover({tr("Step &Back"), "step-back", {Qt::SHIFT | Qt::Key_F10, Qt::Key_Comma}},
                          Way::Back, Stride::Step);
    back->setIconText(tr("Back"));
    QAction* step =
        mover({tr("&Step"), "step", {Qt::Key_F10, Qt::Key_Period}}, Way::Forward, Stride::Step);
    controls_ = {
        makeAction(this, {tr("&Restart"), "restart", {Qt::SHIFT | Qt::Key_F5}},
                   [this] { restart(); }),
        back,
        mover({tr("Pre&vious %1").arg(detail), "detail-back", {Qt::SHIFT | Qt::Key_F11}}, Way::Back,
              Stride::Detail),
        mover({tr("&Next %1").arg(detail), "detail", {Qt::Key_F11}}, Way::Forward, Stride::Detail),
        step,
        play_,
        makeAction(this,
                   {tr("Run to &End"), "to-end", {Qt::Key_F8}, tr("Or to the next breakpoint")},
                   [this] { runToEnd(); })};

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 4, 10, 0);
    row->setSpacing(2);
    for (QAction* control : controls_) {
        QToolButton* button = buttonFor(control);
        button->setIconSize({20, 20});
        if (control != back && control != step && control != play_)
            button->setToolButtonStyle(Qt::ToolButtonIconOnly);
        // "Pause" is wider than "Play", and the buttons must not move under the mouse.
        if (control == play_) button->setMinimumWidth(button->sizeHint().width() + 12);
        row->addWidget(button);
    }
    speed_->setAccessibleName(tr("Speed"));
    speed_->setToolTip(tr("Steps a second (F6 and F7)"));
    int fastestNotch = usualNotch;
    while (paceAtNotch(fastestNotch) < subject.pacing().fastest)
        ++fastestNotch;
    speed_->setRange(0, fastestNotch);
    speed_->setPageStep(1);
    speed_->setValue(usualNotch);
    speed_->setMinimumWidth(40);
    speed_->setMaximumWidth(130);
    connect(speed_, &QSlider::valueChanged, this, &Transport::showSpeed);
    showSpeed();
    row->addSpacing(10);
    row->addWidget(speed_, 1);
    row->addSpacing(6);
    row->addWidget(speedText_, 1);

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

void Transport::addButton(QAction* action) {
    QToolButton* button = buttonFor(action);
    button->setIconSize({20, 20});
    static_cast<QHBoxLayout*>(layout())->insertWidget(
        static_cast<int>(controls_.indexOf(play_)) + 1, button);
}

void Transport::pause() {
    setMotion(Motion::Paused);
}

void Transport::play() {
    if (subject_.isFinished()) subject_.restart();
    setMotion(Motion::Playing);
}

void Transport::showSpeed() {
    speedText_->setText(subject_.speedText(stepsPerSecond()));
}

void Transport::runToEnd() {
    setMotion(Motion::Rushing);
    tick();
}

double Transport::stepsPerSecond() const {
    return paceAtNotch(speed_->value()) * subject_.pacing().usual;
}

void Transport::setMotion(Motion motion) {
    motion_ = motion;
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

void Transport::togglePlay() {
    if (motion_ == Motion::Paused) {
        play();
    } else {
        pause();
    }
}

void Transport::tick() {
    constexpr qint64 millisecondsPerTick = 10;
    constexpr double stepsPerSlice = 2000;
    const double seconds = std::min(static_cast<double>(sinceTick_.restart()) / 1000, 0.1);
    stepsOwed_ = motion_ == Motion::Rushing ? HUGE_VAL : stepsOwed_ + seconds * stepsPerSecond();
    if (stepsOwed_ < 1) return;

    auto progress = Steppable::Progress::Moved;
    const auto isOver = [this] {
        return subject_.isFinished() || (motion_ == Motion::Rushing && subject_.isAtRest());
    };
    while (progress == Steppable::Progress::Moved && stepsOwed_ >= 1 && !isOver() &&
           sinceTick_.elapsed() < millisecondsPerTick) {
        const double steps = std::floor(std::min(stepsOwed_, stepsPerSlice));
        progress = subject_.advance(static_cast<std::size_t>(steps));
        stepsOwed_ -= steps;
    }
    stepsOwed_ = std::min(stepsOwed_, 1.0); // What did not fit is forgiven, not piled up.
    if (progress == Steppable::Progress::Stopped || isOver()) pause();
    emit moved();
}

QLayout* footerLayout(Transport& transport, QLabel& words, QWidget& timeline) {
    words.setContentsMargins(10, 0, 10, 0);
    // A size that follows the text would lay the window out again at every step.
    words.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = new QVBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(&transport);
    column->addWidget(&words);
    column->addWidget(&timeline);
    return column;
}

} // namespace waysmith::editor
