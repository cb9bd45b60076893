// An open level with its file and its history. Every edit goes through here and can be undone.
#pragma once

#include "document/edit_name.hpp"
#include "document/file_stamp.hpp"
#include "document/level_patch.hpp"

#include <waysmith/bake/navigation.hpp>
#include <waysmith/level/edits.hpp>
#include <waysmith/tools/authoring/map_layers.hpp>

#include <QUndoStack>

#include <functional>

namespace waysmith::editor {

using LevelEdit = std::function<void(Level&)>;

/// Where a level came from.
struct Origin {
    QString name{};          ///< For the title, and the name first offered on saving.
    QString path{};          ///< Empty for a new level or a sample.
    bool isWritable = false; ///< False for an import: saving over it could lose things.
    FileStamp stamp{};       ///< Of the file, as it was last read or written here.
    /// Unless it is empty, no edit is taken. It follows "because": "it is a baked file".
    QString readOnlyReason{};
    /// If it was unpacked from one. Paths are then found on its maps, as a game finds them.
    std::shared_ptr<const Navigation> bake{};
    /// While it is set, the edits that a game can take are made even if it is read-only, and go
    /// here. It returns those that take them back in the game, which may be ahead of the level.
    std::function<std::vector<WorldEdit>(const std::vector<WorldEdit>&)> sendToGame{};
};

/// Never used twice.
enum class DocumentId : std::uint64_t {};

class Document final : public QObject {
    Q_OBJECT

public:
    Document(Level level, Origin origin);

    [[nodiscard]] DocumentId id() const { return id_; }
    /// Grows with every change to the level.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const QUndoStack& history() const { return history_; }
    /// Then every edit and gesture is refused, and it never has anything to save.
    [[nodiscard]] bool isReadOnly() const { return !origin_.readOnlyReason.isEmpty(); }
    [[nodiscard]] bool editsGame() const { return static_cast<bool>(origin_.sendToGame); }
    [[nodiscard]] bool isModified() const { return !isReadOnly() && !history_.isClean(); }
    void markSaved(const QString& path, FileStamp stamp);
    /// For a level that no file holds as it is.
    void markUnsaved();

    /// Neither is saved. An edit to a locked layer is refused, and one to a hidden layer shows it.
    [[nodiscard]] LayerSet hiddenLayers() const { return hidden_; }
    [[nodiscard]] LayerSet lockedLayers() const { return locked_; }
    /// Those that moving, pasting and deleting apply to.
    [[nodiscard]] LayerSet editableLayers() const { return ~hidden_ & ~locked_; }
    void setLayers(LayerSet hidden, LayerSet locked);

    /// One undo step, unless it changes nothing. One that breaks a rule of levels is refused.
    bool edit(const EditName& name, const LevelEdit& apply);
    /// Likewise, for a whole new version, which may have another size. Locks do not stop it.
    bool replace(const EditName& name, Level next);

    /// Shows another moment of a recorded game, of the same size. It is no edit, and no undo step.
    void follow(Level moment);
    /// The game has gone, and with it all that could be undone.
    void leaveGame();

    /// A gesture is any number of changes, each shown at once, that make one undo step.
    /// Outside a gesture, all but `beginGesture` do nothing.
    void beginGesture(const EditName& name);
    void extendGesture(const LevelEdit& apply);
    /// Takes back the gesture's changes so far, and makes this one instead.
    void replaceGesture(const LevelEdit& apply);
    void endGesture();
    void cancelGesture();
    [[nodiscard]] bool isInGesture() const { return gesture_.has_value(); }

    void undo();
    void redo();
    /// Undoes or redoes until this many steps of the history are done.
    void goToStep(int step);

signals:
    void changed(const waysmith::LevelChange& change);
    /// These two come before and after a change of the map's size or layout, in place of `changed`.
    void reshaping();
    void reshaped();
    void layersChanged();
    /// The origin, the history or `isModified` has changed.
    void statusChanged();
    void editRefused(const QString& cause);

private:
    class Step;
    class GameStep;
    struct Gesture {
        EditName name;
        Level before;
    };

    /// As the user's own edit.
    bool tryToShow(Level next);
    bool show(Level next, const LevelChange& change);
    void changeLevel(const LevelChange& change, const std::function<void()>& swap);
    void record(const EditName& name, const Level& before);

    DocumentId id_;
    std::uint64_t revision_ = 0;
    LayerSet hidden_;
    LayerSet locked_;
    Level level_;
    Origin origin_;
    std::optional<Gesture> gesture_;
    QUndoStack history_;
};

} // namespace waysmith::editor
