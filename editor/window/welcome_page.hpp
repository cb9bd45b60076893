// Ways to begin: a new level, a map to import, a sample or a recent file.
#pragma once

#include "files/level_files.hpp"

#include <QScrollArea>

namespace waysmith::editor {

class WelcomePage final : public QScrollArea {
    Q_OBJECT

public:
    explicit WelcomePage(LevelFiles& files);

protected:
    /// The recent files may have changed.
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeStarts();
    QLayout* makeSamples();
    QLayout* makeRecentFiles();

    LevelFiles& files_;
};

} // namespace waysmith::editor
