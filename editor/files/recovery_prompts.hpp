// Offers to recover unsaved work after a crash, and to reload a file that has changed on disk.
#pragma once

#include "document/recovery.hpp"
#include "files/level_files.hpp"

namespace waysmith::editor {

class NoticeBar;

class RecoveryPrompts final : public QObject {
    Q_OBJECT

public:
    RecoveryPrompts(Workspace& workspace, LevelFiles& files, QWidget* window);

    /// The window takes these.
    [[nodiscard]] QList<QWidget*> bars() const;

private:
    void offerRecovery();
    void recover();
    void lookAtFile();

    Workspace& workspace_;
    LevelFiles& files_;
    QWidget* window_;
    Recovery recovery_;
    NoticeBar* recoveryBar_;
    NoticeBar* fileBar_;
    std::optional<FileStamp> offered_;
    QTimer poll_;
};

} // namespace waysmith::editor
