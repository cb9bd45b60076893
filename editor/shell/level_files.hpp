// New, open, save and export, with the questions and messages that go with them.
// Each returns whether it was done; when it was not, the open level is as it was.
#pragma once

#include "document/workspace.hpp"
#include "host/formats.hpp"

namespace waysmith::editor {

class LevelFiles final : public QObject {
    Q_OBJECT

public:
    LevelFiles(Workspace& workspace, Formats formats, QWidget* window);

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
    bool saveAs();
    /// Asks where only the first time for each level, and not if its settings say.
    bool exportBake();
    bool exportBakeAs();
    /// The file that the level's settings name, or else that it was last exported to, or else the
    /// one of its own name. Empty if there is none of those.
    [[nodiscard]] QString bakePath() const;
    /// Writes a copy in any format that a plugin offers.
    bool exportMap();

    /// Asks for a file of queries, and gives its name with its rows.
    std::optional<std::pair<QString, Scenario>> chooseScenario();

    using Bytes = std::vector<std::byte>;
    /// Asks where, and writes what `make` gives. It is called on another thread.
    bool exportData(const QString& title, const FormatInfo& format,
                    const std::function<Bytes()>& make);
    /// Asks for a file, and hands its bytes and its name to `take`, which may refuse them.
    bool
    importData(const QString& title, const FormatInfo& format,
               const std::function<std::optional<Error>(const Bytes&, const std::string&)>& take);

    [[nodiscard]] const Formats& formats() const { return formats_; }
    /// Empty if the user cancels.
    QString askWhatToOpen(const QString& title, const std::vector<FormatInfo>& formats);
    /// Shows a message, and returns false.
    bool fail(const QString& what, const Error& error);

    /// Offers to save each level's unsaved changes. False means that the user wants to keep
    /// working.
    bool mayQuit();

    /// The file names of those in resources/samples.
    static QStringList samples();
    static Result<Level> readSample(const QString& name);
    /// The latest first.
    static QStringList recentFiles();
    static void clearRecentFiles();

signals:
    /// The user has asked for the level that is now in front.
    void shown();
    void done(const QString& message);
    void warned(const QString& message);

private:
    bool mayClose();
    /// Null if the user gives up.
    std::unique_ptr<Result<ImportedLevel>> read(const QString& path);
    bool writeLevel(const QString& path);
    bool writeBakeTo(const QString& path);
    /// Empty if the user cancels. The path always ends in the extension of one of the formats.
    QString askWhereToWrite(const QString& title, const std::vector<FormatInfo>& formats);
    [[nodiscard]] QString startFolder() const;

    Workspace& workspace_;
    Formats formats_;
    QWidget* window_;
    std::map<DocumentId, QString> bakePaths_;
};

} // namespace waysmith::editor
