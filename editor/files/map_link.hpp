// The open level's link to another editor's map: importing it, following it, and showing its art.
#pragma once

#include "document/background_job.hpp"
#include "files/level_files.hpp"
#include "host/import/import_changes.hpp"
#include "overlays/art_overlay.hpp"
#include "overlays/marked_cells.hpp"

#include <QTimer>

#include <set>

namespace waysmith::editor {

class NoticeBar;

struct SourceState final : LevelState {
    bool hasChanged = false; ///< Whether the level's source would now import differently.
};

/// As an overlay, it draws the art and what the last import changed.
class MapLink final : public QObject, public Overlay {
    Q_OBJECT

public:
    MapLink(Workspace& workspace, LevelFiles& files, QWidget* window);

    void paint(QPainter& painter, const Scene& scene) const override;
    /// The window takes it. It offers to import again when the source has changed.
    [[nodiscard]] QWidget* bar() const;
    /// Each is one undo step.
    void importAgain();
    void changeMapping();
    void chooseArt();

signals:
    void artChanged();

private:
    /// Null after a message, or if the user gives up.
    std::shared_ptr<const SourceMap> readSource(bool withArt);
    void apply(const std::shared_ptr<const SourceMap>& map, Level level, const QString& editName);
    void showChanges(const ImportChanges& changes, qsizetype warnings);
    void forgetChanges();
    void offerImport();
    void follow();
    void loadArt();

    Workspace& workspace_;
    LevelFiles& files_;
    QWidget* window_;
    ArtOverlay art_;
    NoticeBar* bar_;
    std::optional<std::array<std::string, 3>> followed_;
    std::map<QString, FileStamp> stamps_; ///< Of the source, and of each file that it names.
    MarkedCells changed_;
    bool showsChanges_ = false;
    std::set<QString> warned_;
    QTimer poll_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
