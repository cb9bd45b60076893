// New, open, save and export, with the questions and messages that go with them.
// Each returns whether it was done; when it was not, the open level is as it was.
#pragma once

#include "files/file_prompts.hpp"

namespace waysmith::editor {

/// A kind of file that opens in its own way, and not as a level to edit.
struct FileKind {
    FormatInfo format{};
    /// Takes a full path, and tells the user if it fails.
    std::function<bool(const QString&)> open{};
    /// Whether a file with one of the extensions is of this kind. If it is not set, they all are.
    std::function<bool(const QString&)> claims{};
};

class LevelFiles final : public QObject {
    Q_OBJECT

public:
    LevelFiles(Workspace& workspace, Formats formats, QWidget* window);

    /// File > Open, the recent files, a drop and the command line then take it.
    void addKind(FileKind kind) { kinds_.push_back(std::move(kind)); }

    bool createLevel();
    bool chooseAndOpen();
    bool chooseAndImport();
    /// In a tab of its own, unless it has one. Another editor's map goes through the import dialog.
    bool open(const QString& path);
    /// From its file, as one undo step.
    bool reload();
    /// Offers to save unsaved changes first.
    bool close();
    /// A sample opens as a level that has no file yet.
    bool openSample(const QString& name);
    bool save();
    /// A read-only level stays as it is, and the saved one opens beside it.
    bool saveAs();
    /// Asks where only if the level's settings do not say.
    bool exportBake();
    /// The chosen file goes into the level's settings.
    bool exportBakeAs();
    /// The file that was chosen for the level, or else the one of its own name. Empty if there is
    /// neither.
    [[nodiscard]] QString bakePath() const;
    /// Writes a copy in any format that a plugin offers.
    bool exportMap();

    /// Asks for a file of queries, and gives its name with its rows.
    std::optional<std::pair<QString, Scenario>> chooseScenario();

    using Bytes = std::vector<std::byte>;
    /// Asks where, and writes what `make` gives. That runs on another thread, and must own all that
    /// it reads.
    bool exportData(const QString& title, const FormatInfo& format,
                    const std::function<Bytes()>& make);
    bool exportText(const QString& title, const FormatInfo& format,
                    const std::function<std::string()>& make);
    /// Asks for a file, and hands its bytes and its name to `take`, which may refuse them.
    bool
    importData(const QString& title, const FormatInfo& format,
               const std::function<std::optional<Error>(const Bytes&, const std::string&)>& take);

    [[nodiscard]] const Formats& formats() const { return formats_; }
    [[nodiscard]] const FilePrompts& prompts() const { return prompts_; }

    /// Offers to save each level's unsaved changes. False means that the user wants to keep
    /// working.
    bool mayQuit();

    /// The file names of those in resources/samples.
    static QStringList samples();
    static Result<Level> readSample(const QString& name);

signals:
    /// The user has asked for the level that is now in front.
    void shown();
    void created();
    void done(const QString& message);
    /// Follows `done`.
    void baked();
    void warned(const QString& message);

private:
    bool mayClose();
    /// Brings the file's tab to the front, if it has one that opening it again would not improve.
    bool showTabOf(const QString& path);
    /// Null for a level, a map or a mesh.
    [[nodiscard]] const FileKind* kindOf(const QString& path) const;
    bool openLevel(const QString& path);
    bool openBake(const QString& path);
    bool saveEditableCopy(const QString& path);
    /// Null if the user gives up.
    std::unique_ptr<Result<ImportedLevel>> read(const QString& path);
    /// In the format of its extension. The value lists what that could not hold.
    std::optional<QStringList> writeAs(const QString& path, const QString& failure);
    bool writeLevel(const QString& path);
    bool writeBakeTo(const QString& path);

    Workspace& workspace_;
    Formats formats_;
    QWidget* window_;
    FilePrompts prompts_;
    std::vector<FileKind> kinds_;
};

} // namespace waysmith::editor
