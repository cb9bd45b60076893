#include "modes/capture/game_link.hpp"

#include <waysmith/capture/recorder.hpp>
#include <waysmith/tools/captured/sent_edits.hpp>

#include <QNetworkProxy>
#include <QUrl>

namespace waysmith::editor {

Result<std::unique_ptr<GameLink>> GameLink::connectTo(const QString& address,
                                                      const QString& token) {
    const QUrl place("//" + address.trimmed(), QUrl::StrictMode);
    if (!place.isValid() || place.host().isEmpty() || !place.path().isEmpty())
        return Error{
            tr("the address must be a host and a port, such as 127.0.0.1:7477").toStdString()};
    const auto greeting = greetingToGame(token.trimmed().toStdString());
    if (!greeting) return greeting.error();

    std::unique_ptr<GameLink> link(new GameLink);
    GameLink* own = link.get();
    const auto port = static_cast<quint16>(place.port(usualEditorPort));
    own->address_ =
        place.port() < 0 ? QString("%1:%2").arg(place.authority()).arg(port) : place.authority();
    QTcpSocket* socket = &own->socket_;
    socket->setProxy(QNetworkProxy::NoProxy);
    connect(socket, &QTcpSocket::connected, own,
            [own, socket, first = QByteArray::fromStdString(*greeting)] {
                socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
                socket->write(first);
                emit own->connected();
            });
    connect(socket, &QTcpSocket::readyRead, own, &GameLink::read);
    // Queued, as a refusal may come before anybody listens.
    connect(
        socket, &QTcpSocket::errorOccurred, own,
        [own, socket](QAbstractSocket::SocketError error) {
            own->read();
            if (error == QAbstractSocket::ConnectionRefusedError)
                own->end(tr("no game listens at %1").arg(own->address_));
            own->end(error == QAbstractSocket::RemoteHostClosedError ? tr("the game has hung up")
                                                                     : socket->errorString());
        },
        Qt::QueuedConnection);
    socket->connectToHost(place.host(), port);
    return link;
}

void GameLink::read() {
    if (!isOpen() || socket_.bytesAvailable() < (bytes_.isEmpty() ? qint64{gameAnswerBytes} : 1))
        return;
    const qsizetype before = bytes_.size();
    bytes_ += socket_.readAll();
    const std::string_view fresh(bytes_.constData() + before,
                                 static_cast<std::size_t>(bytes_.size() - before));
    auto fault = before == 0 ? refusalInAnswer(fresh) : std::nullopt;
    if (!fault) fault = capture_->append(fresh);
    if (!fault && !capture_->damage().empty()) fault = {capture_->damage()};

    for (; answered_ < capture_->editorBatches() && !unanswered_.empty(); ++answered_)
        unanswered_.pop_front();
    if (capture_->hasBegun()) emit grew();
    while (refusals_ < capture_->refusals().size())
        emit refused(QString::fromStdString(capture_->refusals()[refusals_++]));
    if (fault) end(QString::fromStdString(fault->cause));
    if (capture_->isComplete()) end(tr("the game has stopped recording"));
}

void GameLink::send(std::span<const WorldEdit> edits) {
    for (const auto batch :
         isOpen() ? batchesOf(edits) : std::vector<std::span<const WorldEdit>>()) {
        socket_.write(QByteArray::fromStdString(messageOf(batch)));
        unanswered_.emplace_back(batch.begin(), batch.end());
    }
}

std::vector<WorldEdit> GameLink::unanswered() const {
    std::vector<WorldEdit> all;
    for (const auto& batch : unanswered_)
        all.insert(all.end(), batch.begin(), batch.end());
    return all;
}

void GameLink::end(const QString& cause) {
    if (!isOpen()) return;
    ending_ = cause;
    unanswered_.clear();
    socket_.disconnectFromHost();
    emit ended();
}

} // namespace waysmith::editor
