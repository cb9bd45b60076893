#include "document/document.hpp"

#include <QFileInfo>

namespace waysmith::editor {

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
        patch_.swapWith(document_.level_);
        emit document_.changed(patch_.change());
    }

    Document& document_;
    LevelPatch patch_;
    bool isApplied_ = true;
};

Document::Document(Level level, Origin origin)
    : level_(std::move(level)), origin_(std::move(origin)) {
    connect(&history_, &QUndoStack::indexChanged, this, &Document::statusChanged);
}

void Document::markSaved(const QString& path) {
    origin_ = {QFileInfo(path).fileName(), path, true};
    history_.setClean();
    emit statusChanged();
}

bool Document::edit(const QString& name, const LevelEdit& apply) {
    beginGesture(name);
    Level next = level_;
    apply(next);
    const bool accepted = show(std::move(next));
    endGesture();
    return accepted;
}

void Document::beginGesture(const QString& name) {
    endGesture();
    gesture_ = Gesture{name, level_};
}

void Document::extendGesture(const LevelEdit& apply) {
    if (!gesture_) return;
    Level next = level_;
    apply(next);
    show(std::move(next));
}

void Document::replaceGesture(const LevelEdit& apply) {
    if (!gesture_) return;
    Level next = gesture_->before;
    apply(next);
    show(std::move(next));
}

void Document::endGesture() {
    if (!gesture_) return;
    const Gesture gesture = std::move(*gesture_);
    gesture_.reset();
    LevelChange change = LevelChange::between(gesture.before, level_);
    if (change.empty()) return;
    history_.push(new Step(*this, gesture.name, LevelPatch(gesture.before, std::move(change))));
}

void Document::cancelGesture() {
    if (gesture_) show(std::move(gesture_->before));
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

bool Document::show(Level next) {
    const LevelChange change = LevelChange::between(level_, next);
    if (change.empty()) return true;
    if (const auto fault = change.onlyCells() ? std::nullopt : next.fault()) {
        emit editRefused(QString::fromStdString(fault->cause));
        return false;
    }
    level_ = std::move(next);
    emit changed(change);
    return true;
}

} // namespace waysmith::editor
