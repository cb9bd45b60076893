// Restart, step both ways, play and run to the end, for anything that advances in steps.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QSlider;

namespace waysmith::editor {

class Steppable {
public:
    virtual ~Steppable() = default;

    enum class Stride : std::uint8_t { Step, Detail };
    enum class Way : std::uint8_t { Back, Forward };
    enum class Progress : std::uint8_t { NotReady, Moved, Stopped };

    virtual void restart() = 0;
    virtual void move(Way way, Stride stride) = 0;
    /// Takes at most this many steps, unless something such as a breakpoint stops it.
    virtual Progress advance(std::size_t steps) = 0;
    [[nodiscard]] virtual bool isFinished() const = 0;
    /// Where running to the end stops, though playing may go on.
    [[nodiscard]] virtual bool isAtRest() const { return isFinished(); }

    struct Pacing {
        double usual = 50;       ///< Steps a second.
        double fastest = 20'000; ///< Times that.
    };
    [[nodiscard]] virtual Pacing pacing() const { return {}; }
    [[nodiscard]] virtual QString speedText(double stepsPerSecond) const;
};

/// Advances its subject a slice at a time, so the window stays alive however long the run is.
class Transport final : public QWidget {
    Q_OBJECT

public:
    /// `detail` names the part of a step that can be taken alone: "Neighbour".
    Transport(Steppable& subject, const QString& detail, QWidget* parent = nullptr);

    [[nodiscard]] QList<QAction*> controls() const;
    /// After Play.
    void addButton(QAction* action);
    void pause();
    void play();
    void runToEnd();
    [[nodiscard]] bool isPlaying() const { return motion_ != Motion::Paused; }
    /// Call when the subject would word it differently.
    void showSpeed();

signals:
    /// The subject was advanced or restarted.
    void moved();

private:
    enum class Motion : std::uint8_t { Paused, Playing, Rushing };

    [[nodiscard]] double stepsPerSecond() const;
    void setMotion(Motion motion);
    void restart();
    void togglePlay();
    void tick();

    Steppable& subject_;
    QSlider* speed_;
    QLabel* speedText_;
    QAction* play_ = nullptr;
    QList<QAction*> controls_;
    Motion motion_ = Motion::Paused;
    double stepsOwed_ = 0;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
};

/// The transport, over a line of words, over the timeline.
QLayout* footerLayout(Transport& transport, QLabel& words, QWidget& timeline);

} // namespace waysmith::editor
