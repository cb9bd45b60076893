#include "document/document.hpp"

#include "document/layer_names.hpp"

#include <waysmith/level/floors.hpp>
#include <waysmith/tools/captured/sent_edits.hpp>

namespace waysmith::editor {
namespace {

DocumentId nextDocumentId() {
    static std::atomic<std::uint64_t> count = 0;
    return DocumentId{++count};
}

LayerSet layersOf(const LevelChange& change) {
    LayerSet changed;
    changed.set(MapLayer::Objects, change.touches(&Level::objects));
    changed.set(MapLayer::Markers, change.touches(&Level::markers));
    changed.set(MapLayer::Links, change.touches(&Level::links, &Level::joins));
    changed.set(MapLayer::Barriers, change.touches(&Level::barriers));
    changed.set(MapLayer::Penalties, change.touches(&Level::penalties));
    changed.set(MapLayer::Heights, change.touches(&Level::heights));
    changed.set(MapLayer::Terrain, change.touches(&Level::cells));
    changed.set(MapLayer::Art, change.touches(&Level::art));
    return changed;
}

} // namespace

/// Pushed when its edit is already in the level.
class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& name, LevelPatch patch)
        : QUndoCommand(name), document_(document), patch_(std::move(patch)) {}

    void undo() override { swap(); }
    void redo() override {
        if (!isApplied_) swap();
    }

private:
    void swap() {
        isApplied_ = !isApplied_;
        document_.changeLevel(patch_.change(), [this] { patch_.swapWith(document_.level_); });
    }

    Document& document_;
    LevelPatch patch_;
    bool isApplied_ = true;
};

/// The game changes the level too, so a step takes back its own cells and no others.
class Document::GameStep final : public QUndoCommand {
public:
    GameStep(Document& document, const QString& name, const Level& before)
        : QUndoCommand(name), document_(document), done_(*editsBetween(before, document.level_)) {}

    void undo() override { make(undone_); }
    void redo() override { undone_ = make(done_); }

private:
    std::vector<WorldEdit> make(const std::vector<WorldEdit>& edits) {
        if (!std::exchange(isNew_, false)) document_.follow(withEdits(document_.level_, edits));
        return document_.origin_.sendToGame(edits);
    }

    Document& document_;
    std::vector<WorldEdit> done_;
    std::vector<WorldEdit> undone_;
    bool isNew_ = true;
};

Document::Document(Level level, Origin origin)
    : id_(nextDocumentId()), level_(std::move(level)), origin_(std::move(origin)) {
    connect(&history_, &QUndoStack::indexChanged, this, &Document::statusChanged);
}

void Document::markSaved(const QString& path, FileStamp stamp) {
    origin_ = {QFileInfo(path).fileName(), path, true, stamp};
    history_.setClean();
    emit statusChanged();
}

void Document::markUnsaved() {
    if (isReadOnly()) return;
    history_.resetClean();
    emit statusChanged();
}

void Document::setLayers(LayerSet hidden, LayerSet locked) {
    hidden_ = hidden;
    locked_ = locked;
    emit layersChanged();
}

bool Document::edit(const EditName& name, const LevelEdit& apply) {
    endGesture();
    const Level before = level_;
    Level next = level_;
    apply(next);
    const bool accepted = tryToShow(std::move(next));
    record(name, before);
    return accepted;
}

bool Document::replace(const EditName& name, Level next) {
    endGesture();
    const Level before = level_;
    const LevelChange change = LevelChange::between(level_, next);
    const bool accepted = show(std::move(next), change);
    record(name, before);
    return accepted;
}

void Document::follow(Level moment) {
    endGesture();
    const LevelChange change = LevelChange::between(level_, moment);
    if (!change.empty()) changeLevel(change, [&] { level_ = std::move(moment); });
}

void Document::leaveGame() {
    cancelGesture();
    origin_.sendToGame = nullptr;
    history_.clear();
    emit statusChanged();
}

void Document::beginGesture(const EditName& name) {
    endGesture();
    gesture_ = Gesture{name, level_};
}

void Document::extendGesture(const LevelEdit& apply) {
    if (!gesture_) return;
    Level next = level_;
    apply(next);
    tryToShow(std::move(next));
}

void Document::replaceGesture(const LevelEdit& apply) {
    if (!gesture_) return;
    Level next = gesture_->before;
    apply(next);
    tryToShow(std::move(next));
}

void Document::endGesture() {
    if (!gesture_) return;
    const Gesture gesture = std::move(*gesture_);
    gesture_.reset();
    record(gesture.name, gesture.before);
}

void Document::record(const EditName& name, const Level& before) {
    LevelPatch patch(before, level_);
    if (patch.change().empty()) return;
    // Qt lists the first line, and names the Undo and Redo commands by the second.
    const QString text = name.inFull(before, level_, patch.change()) + '\n' + name.brief();
    if (editsGame()) {
        history_.push(new GameStep(*this, text, before));
    } else {
        history_.push(new Step(*this, text, std::move(patch)));
    }
}

void Document::cancelGesture() {
    if (gesture_) show(gesture_->before, LevelChange::between(level_, gesture_->before));
    gesture_.reset();
}

void Document::undo() {
    endGesture();
    history_.undo();
}

void Document::redo() {
    endGesture();
    history_.redo();
}

void Document::goToStep(int step) {
    endGesture();
    history_.setIndex(step);
}

bool Document::tryToShow(Level next) {
    clearBetweenFloors(next);
    const LevelChange change = LevelChange::between(level_, next);
    for (std::size_t index = 0; index < mapLayerCount; ++index) {
        if (!(layersOf(change) & locked_).has(static_cast<MapLayer>(index))) continue;
        emit editRefused(
            tr("the layer “%1” is locked").arg(layerName(static_cast<MapLayer>(index))));
        return false;
    }
    if (!(layersOf(change) & hidden_).empty()) setLayers(hidden_ & ~layersOf(change), locked_);
    return show(std::move(next), change);
}

bool Document::show(Level next, const LevelChange& change) {
    if (change.empty()) return true;
    if (const auto edits = editsGame() ? editsBetween(level_, next) : std::vector<WorldEdit>();
        !edits) {
        emit editRefused(QString::fromStdString(edits.error().cause));
        return false;
    }
    if (isReadOnly() && !editsGame()) {
        emit editRefused(tr("%1 is read-only, so use File > Save As first").arg(origin_.name));
        return false;
    }
    if (const auto fault = change.onlyCells() ? std::nullopt : faultAfterEdit(level_, next)) {
        emit editRefused(QString::fromStdString(fault->cause));
        return false;
    }
    changeLevel(change, [&] { level_ = std::move(next); });
    return true;
}

void Document::changeLevel(const LevelChange& change, const std::function<void()>& swap) {
    if (change.isReshaped()) emit reshaping();
    swap();
    ++revision_;
    if (change.isReshaped()) {
        emit reshaped();
    } else {
        emit changed(change);
    }
}

} // namespace waysmith::editor
