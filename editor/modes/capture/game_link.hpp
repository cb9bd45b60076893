// The connection to a running game: its capture comes in, and painted edits go out.
#pragma once

#include <waysmith/level/edits.hpp>
#include <waysmith/tools/captured/capture.hpp>

#include <QTcpSocket>

#include <deque>

namespace waysmith::editor {

class GameLink final : public QObject {
    Q_OBJECT

public:
    /// `address` is a host and perhaps a port, as in "127.0.0.1:7477".
    static Result<std::unique_ptr<GameLink>> connectTo(const QString& address,
                                                       const QString& token);
    ~GameLink() override { socket_.disconnect(this); }

    [[nodiscard]] const QString& address() const { return address_; }
    [[nodiscard]] const std::shared_ptr<Capture>& capture() const { return capture_; }
    /// All that has come, which is a `.wscapture`.
    [[nodiscard]] const QByteArray& bytes() const { return bytes_; }
    [[nodiscard]] bool isOpen() const { return ending_.isEmpty(); }
    /// Why it is not.
    [[nodiscard]] const QString& ending() const { return ending_; }

    /// Returns the edits that put back what the game had.
    std::vector<WorldEdit> send(std::vector<WorldEdit> edits);
    /// The game's latest, once it has taken what was sent.
    [[nodiscard]] Level expectedLevel() const;
    void end(const QString& cause);

signals:
    void connected();
    /// The capture has its world, or more than before.
    void grew();
    void refused(const QString& cause);
    void ended();

private:
    GameLink() = default;
    void read();

    QTcpSocket socket_;
    QString address_;
    QString ending_;
    QByteArray bytes_;
    std::shared_ptr<Capture> capture_ = std::make_shared<Capture>();
    std::deque<std::vector<WorldEdit>> unanswered_;
    std::size_t answered_ = 0;
    std::size_t refusals_ = 0;
};

} // namespace waysmith::editor
