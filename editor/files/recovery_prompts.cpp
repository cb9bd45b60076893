#include "files/recovery_prompts.hpp"

#include "inspect/long_task.hpp"
#include "inspect/notice_bar.hpp"

#include <QApplication>

namespace waysmith::editor {

RecoveryPrompts::RecoveryPrompts(Workspace& workspace, LevelFiles& files, QWidget* window)
    : workspace_(workspace),
      files_(files),
      window_(window),
      recovery_(workspace, Recovery::usualHome()),
      recoveryBar_(new NoticeBar),
      fileBar_(new NoticeBar) {
    recoveryBar_->setAccessibleName(tr("Recovery"));
    fileBar_->setAccessibleName(tr("File on disk"));
    connect(&recovery_, &Recovery::failed, &files, &LevelFiles::warned);
    connect(&workspace, &Workspace::closing, fileBar_, [this] {
        fileBar_->dismiss();
        offered_.reset();
    });
    // Looking is simpler than being told: files are replaced as they are saved, and may be remote.
    connect(&poll_, &QTimer::timeout, fileBar_, [this] { lookAtFile(); });
    poll_.start(std::chrono::seconds(1));
    QTimer::singleShot(0, recoveryBar_, [this] { offerRecovery(); });
}

QList<QWidget*> RecoveryPrompts::bars() const {
    return {recoveryBar_, fileBar_};
}

void RecoveryPrompts::offerRecovery() {
    QStringList names;
    for (const Recovery::Copy& copy : recovery_.leftBehind())
        names << tr("%1 (%2)").arg(copy.name,
                                   QLocale().toString(copy.written, QLocale::ShortFormat));
    if (names.isEmpty()) return;
    recoveryBar_->offer(tr("Waysmith did not close properly. There are unsaved changes to %1.")
                            .arg(names.join(", ")),
                        {{tr("Recover"), [this] { recover(); }},
                         {tr("Discard"), [this] { recovery_.discardLeftBehind(); }}},
                        tr("Later"));
}

void RecoveryPrompts::recover() {
    for (const Recovery::Copy& copy : std::vector(recovery_.leftBehind())) {
        auto read = runLongTask(window_, tr("Recovering %1…").arg(copy.name),
                                [copy] { return Recovery::read(copy); });
        if (read && *read) recovery_.adopt(copy, *std::move(*read));
        if (read && !*read)
            files_.prompts().fail(tr("This level could not be recovered. Its copy is still there."),
                                  read->error());
    }
    offerRecovery();
}

void RecoveryPrompts::lookAtFile() {
    Document& document = workspace_.document();
    const Origin& origin = document.origin();
    if (!origin.isWritable || document.isInGesture() ||
        QApplication::activeModalWidget() != nullptr)
        return;
    const FileStamp now = FileStamp::of(origin.path);
    if (now == origin.stamp) {
        fileBar_->dismiss();
        offered_.reset();
    } else if (std::exchange(offered_, now) == now) {
        return;
    } else if (now.exists()) {
        fileBar_->offer((document.isModified() ? tr("%1 has changed on disk. Reloading replaces "
                                                    "your unsaved changes; undo brings them back.")
                                               : tr("%1 has changed on disk."))
                            .arg(origin.name),
                        {{tr("Reload"), [this] { files_.reload(); }}}, tr("Keep Mine"));
    } else {
        document.markUnsaved();
        fileBar_->offer(
            tr("%1 has been deleted or moved. Saving writes it again.").arg(origin.name), {},
            tr("Dismiss"));
    }
}

} // namespace waysmith::editor
