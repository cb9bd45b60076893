// The samples as the Welcome page and the File menu list them.
#pragma once

#include <QIcon>

#include <vector>

namespace waysmith::editor {

struct Sample {
    QString file{};
    QString title{};
    QString purpose{};

    /// Of its ground floor, drawn when it is first shown, at whatever size is asked for.
    [[nodiscard]] QIcon picture() const;
};

/// The simplest first.
std::vector<Sample> listSamples();

} // namespace waysmith::editor
