// What every file format plugin says about itself and is handed to read.
#pragma once

#include <waysmith/base/result.hpp>

#include <QString>
#include <QStringList>
#include <QVariantMap>

#include <functional>
#include <string_view>

namespace waysmith {

struct FormatInfo {
    QString name{};           ///< For people: "Moving AI map".
    QStringList extensions{}; ///< Without the dot. Any letter case matches.
    bool canWrite = false;
    bool isText = true; ///< Text arrives as UTF-8 with no byte order mark, however it was saved.
};

/// The host has already read the file, and puts its name on any error that has none.
struct SourceFile {
    QString path{};
    std::string_view contents{};
    QVariantMap options{}; ///< Settings for this import. Ignore those that you do not know.
    /// Reads another text file that this one names, with the same decoding and limits.
    std::function<Result<std::string>(const QString& path)> readText{};
    /// Call it with any other file that this one names, such as an image, read or not. The host
    /// then writes no output over it.
    std::function<void(const QString& path)> noteNamedFile = [](const QString& /*path*/) {};
};

} // namespace waysmith
