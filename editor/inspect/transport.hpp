// Restart, step, play and run to the end, for anything that advances in steps.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QSlider;

namespace waysmith::editor {

class Steppable {
public:
    virtual ~Steppable() = default;

    virtual void restart() = 0;
    /// Takes at most this many steps. Returns false if it is not ready to take any yet.
    virtual bool advance(std::size_t steps) = 0;
    [[nodiscard]] virtual bool isFinished() const = 0;
};

/// Advances its subject a slice at a time, so the window stays alive however long the run is.
class Transport final : public QWidget {
    Q_OBJECT

public:
    explicit Transport(Steppable& subject, QWidget* parent = nullptr);

    [[nodiscard]] QList<QAction*> controls() const;
    void pause();
    void runToEnd();
    /// Whether the user's last command was to see the end, or playing got there.
    [[nodiscard]] bool isHeldAtEnd() const { return isHeldAtEnd_; }

signals:
    /// The subject was advanced or restarted.
    void moved();

private:
    enum class Motion : std::uint8_t { Paused, Playing, Rushing };

    [[nodiscard]] double stepsPerSecond() const;
    void setMotion(Motion motion);
    void restart();
    void step();
    void togglePlay();
    void tick();

    Steppable& subject_;
    QSlider* speed_;
    QAction* play_ = nullptr;
    QList<QAction*> controls_;
    Motion motion_ = Motion::Paused;
    bool isHeldAtEnd_ = false;
    double stepsOwed_ = 0;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
};

} // namespace waysmith::editor
