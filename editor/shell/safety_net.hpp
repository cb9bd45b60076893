// What keeps work from being lost: offers to recover it, and to reload a file that has changed.
#pragma once

#include "document/recovery.hpp"
#include "shell/level_files.hpp"

namespace waysmith::editor {

class NoticeBar;

class SafetyNet final : public QObject {
    Q_OBJECT

public:
    SafetyNet(Workspace& workspace, LevelFiles& files, QWidget* window);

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
