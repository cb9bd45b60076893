// The dialogs that go with any file: which one, whether to replace it, progress, and what failed.
#pragma once

#include "document/workspace.hpp"
#include "host/formats.hpp"

#include <QMessageBox>

namespace waysmith::editor {

class FilePrompts {
    Q_DECLARE_TR_FUNCTIONS(FilePrompts)

public:
    FilePrompts(const Workspace& workspace, const Formats& formats, QWidget* window)
        : workspace_(workspace), formats_(formats), window_(window) {}

    /// Both are empty if the user cancels.
    [[nodiscard]] QString askWhatToOpen(const QString& title,
                                        const std::vector<FormatInfo>& formats) const;
    /// The path always ends in the extension of one of the formats.
    [[nodiscard]] QString askWhereToWrite(const QString& title,
                                          const std::vector<FormatInfo>& formats) const;
    /// Enter gives the `safe` answer, which must lose nothing.
    [[nodiscard]] int ask(const QString& question, QMessageBox::StandardButtons answers,
                          QMessageBox::StandardButton safe) const;
    /// Shows a message, and returns false.
    bool fail(const QString& what, const Error& error) const; // NOLINT(*-nodiscard)
    /// Only a whole level may take the place of the file that the open one came from, and not
    /// if that is read-only.
    enum class Contents : std::uint8_t { Level, Other };
    /// If it fails or is cancelled, any old file is untouched. It refuses the files that the open
    /// level is made from.
    [[nodiscard]] bool write(const QString& path, std::span<const std::byte> bytes,
                             const QString& failure, Contents contents = Contents::Other) const;

    /// The latest first.
    static QStringList recentFiles();
    static void remember(const QString& path);
    static void clearRecentFiles();

private:
    [[nodiscard]] QString startFolder() const;

    const Workspace& workspace_;
    const Formats& formats_;
    QWidget* window_;
};

QString fileNameOf(const QString& path);

} // namespace waysmith::editor
