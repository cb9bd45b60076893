#include "host/input_guard.hpp"

#include <QFileInfo>

namespace waysmith {

std::optional<Error> refusalToReplace(const QString& output, QStringList inputs,
                                      const Formats& formats) {
    if (!QFileInfo(output).isFile()) return std::nullopt;
    // These are written again and again, and no file names one, so the inputs need not be read.
    const bool mayBeNamed =
        !hasExtension(output, levelExtension) && !hasExtension(output, bakeExtension);
    QStringList namers(inputs.size());
    for (qsizetype next = 0; next < inputs.size(); ++next) {
        const QString input = inputs[next];
        std::error_code missing;
        if (std::filesystem::equivalent(toFilePath(input), toFilePath(output), missing)) {
            const QString cause =
                namers[next].isEmpty()
                    ? Formats::tr("it is an input, and would be lost; choose another name")
                    : Formats::tr("%1 needs it, and it would be lost; choose another name")
                          .arg(QFileInfo(namers[next]).fileName());
            return Error{cause.toStdString(), output.toStdString()};
        }
        for (const QString& named : mayBeNamed ? formats.filesNamedBy(input) : QStringList()) {
            const QString file = QFileInfo(named).canonicalFilePath();
            if (file.isEmpty() || inputs.contains(file)) continue;
            inputs << file;
            namers << input;
        }
    }
    return std::nullopt;
}

} // namespace waysmith
