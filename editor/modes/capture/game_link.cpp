#include "modes/capture/game_link.hpp"

#include <waysmith/capture/recorder.hpp>
#include <waysmith/tools/captured/asking_again.hpp>
#include <waysmith/tools/captured/sent_edits.hpp>

#include <QNetworkProxy>
#include <QUrl>

namespace waysmith::editor {
namespace {

/// A question's level can have a profile that was made for it, and its links then name that too.
void dropUnknownProfiles(WorldEdit& edit, const Level& level) {
    auto* added = std::get_if<AddLink>(&edit);
    const auto isUnknown = [&](const std::string& name) { return !level.findProfile(name); };
    if (added != nullptr && !std::ranges::all_of(added->link.profiles, isUnknown))
        std::erase_if(added->link.profiles, isUnknown);
}

} // namespace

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
    if (fault) bytes_.truncate(before); // So that what is saved can be opened.
    if (!fault && !capture_->damage().empty()) fault = {capture_->damage()};

    for (; answered_ < capture_->editorBatches() && !unanswered_.empty(); ++answered_)
        unanswered_.pop_front();
    answered_ = capture_->editorBatches(); // Some may have been another editor's.
    if (capture_->hasBegun()) emit grew();
    while (refusals_ < capture_->refusals().size())
        emit refused(QString::fromStdString(capture_->refusals()[refusals_++]));
    if (fault) end(QString::fromStdString(fault->cause));
    if (capture_->isComplete()) end(tr("the game has stopped recording"));
}

std::vector<WorldEdit> GameLink::send(std::vector<WorldEdit> edits) {
    if (!isOpen()) return {};
    const Level before = expectedLevel();
    for (WorldEdit& edit : edits)
        dropUnknownProfiles(edit, before);
    for (const auto batch : batchesOf(edits)) {
        socket_.write(QByteArray::fromStdString(messageOf(batch)));
        unanswered_.emplace_back(batch.begin(), batch.end());
    }
    const auto undoing = editsBetween(withEdits(before, edits), before);
    return undoing ? *undoing : std::vector<WorldEdit>();
}

Level GameLink::expectedLevel() const {
    const Level level = asOwnLevel(*capture_->levelAt(capture_->frames().size() - 1));
    std::vector<WorldEdit> onTheirWay;
    for (const auto& batch : unanswered_)
        onTheirWay.insert(onTheirWay.end(), batch.begin(), batch.end());
    return onTheirWay.empty() ? level : withEdits(level, onTheirWay);
}

void GameLink::end(const QString& cause) {
    if (!isOpen()) return;
    ending_ = unanswered_.empty() ? cause
                                  : tr("%1, before the game had taken your last edits").arg(cause);
    unanswered_.clear();
    socket_.disconnectFromHost();
    emit ended();
}

} // namespace waysmith::editor
