#include "host/trace/trace.hpp"

#include "host/formats.hpp"
#include "host/trace/trace_builder.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace waysmith {

QString Trace::skippedWords() const {
    if (skippedTypes.empty()) return {};
    const std::vector names(skippedTypes.begin(), skippedTypes.end());
    return TraceBuilder::tr(" Events of these types were skipped: %1.")
        .arg(QString::fromStdString(joined(names, ", ")));
}

bool isTraceFile(const QString& path) {
    if (hasExtension(path, "yaml") || hasExtension(path, "yml") || hasExtension(path, "trace.json"))
        return true;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) return false;
    constexpr qint64 bytesLookedAt = 65'536;
    const std::string start = toUtf8(file.read(bytesLookedAt).toStdString());
    if (hasExtension(path, "csv")) return isCsvTrace(start);
    // Tiled's maps may end in .json too, and have no such key.
    static const QRegularExpression listOfEvents(R"re("(events|eventList)"\s*:\s*\[)re");
    return hasExtension(path, "json") && QString::fromStdString(start).contains(listOfEvents);
}

Result<Trace> readTrace(const QString& path) {
    const auto text = readTextFile(toFilePath(path));
    if (!text) return text.error();
    auto trace = hasExtension(path, "csv") ? parseCsvTrace(*text) : parsePosthocTrace(*text);
    if (!trace) return Error{trace.error().cause, path.toStdString(), trace.error().line};
    trace->file = path.toStdString();
    return trace;
}

} // namespace waysmith
