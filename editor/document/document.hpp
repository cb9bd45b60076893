// An open level with its file and its history. Every edit goes through here and can be undone.
#pragma once

#include "document/level_patch.hpp"

#include <QUndoStack>

#include <functional>

namespace waysmith::editor {

using LevelEdit = std::function<void(Level&)>;

/// Where a level came from.
struct Origin {
    QString name{};          ///< For the title, and the name first offered on saving.
    QString path{};          ///< Empty for a new level or a sample.
    bool isWritable = false; ///< False for an import: saving over it could lose things.
};

class Document final : public QObject {
    Q_OBJECT

public:
    Document(Level level, Origin origin);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const QUndoStack& history() const { return history_; }
    [[nodiscard]] bool isModified() const { return !history_.isClean(); }
    void markSaved(const QString& path);

    /// One undo step, unless it changes nothing. One that breaks a rule of levels is refused.
    bool edit(const QString& name, const LevelEdit& apply);

    /// A gesture is any number of changes, each shown at once, that make one undo step.
    /// Outside a gesture, all but `beginGesture` do nothing.
    void beginGesture(const QString& name);
    void extendGesture(const LevelEdit& apply);
    /// Takes back the gesture's changes so far, and makes this one instead.
    void replaceGesture(const LevelEdit& apply);
    void endGesture();
    void cancelGesture();

    void undo();
    void redo();

signals:
    void changed(const waysmith::editor::LevelChange& change);
    /// The origin, the history or `isModified` has changed.
    void statusChanged();
    void editRefused(const QString& cause);

private:
    class Step;
    struct Gesture {
        QString name;
        Level before;
    };

    bool show(Level next);

    Level level_;
    Origin origin_;
    std::optional<Gesture> gesture_;
    QUndoStack history_;
};

} // namespace waysmith::editor
