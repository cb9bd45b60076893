// Copies of unsaved levels, kept away from the user's own files, for after a crash or a kill.
#pragma once

#include "document/workspace.hpp"

#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

#include <map>

namespace waysmith::editor {

/// Each running editor has a folder of copies and a lock on it. One that ends properly removes its
/// folder, so a folder that can be locked holds work that was cut off.
class Recovery final : public QObject {
    Q_OBJECT

public:
    static constexpr std::chrono::seconds interval{2};

    /// Takes charge of what editors that were cut off left in `home`, until it ends itself.
    Recovery(Workspace& workspace, const QString& home);
    ~Recovery() override;
    static QString usualHome();

    struct Copy {
        QString file{};
        QString name{}; ///< Of its level.
        QDateTime written{};
    };
    [[nodiscard]] const std::vector<Copy>& leftBehind() const { return leftBehind_; }

    struct Recovered {
        Level level{};
        Origin origin{};
    };
    /// Safe on any thread.
    static Result<Recovered> read(const Copy& copy);
    /// Opens it as unsaved work. The copy becomes this editor's own.
    void adopt(const Copy& copy, Recovered recovered);
    void discardLeftBehind();

signals:
    void failed(const QString& message);

private:
    struct Kept {
        QString file{};
        std::optional<std::uint64_t> revision{};
    };

    void findLeftBehind(const QString& home);
    void keepCopies();
    void write(const Document& document, Kept& kept);
    [[nodiscard]] QString newFileFor(const Origin& origin);

    Workspace& workspace_;
    QString folder_;
    std::vector<std::unique_ptr<QLockFile>> locks_;
    QStringList abandoned_;
    std::vector<Copy> leftBehind_;
    std::map<DocumentId, Kept> kept_;
    int copies_ = 0;
    bool hasWarned_ = false;
    QTimer timer_;
    QThreadPool writer_;
};

} // namespace waysmith::editor
