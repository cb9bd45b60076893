// A detection in a designer's words.
#pragma once

#include <waysmith/sight/detection.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

class DetectionWords {
    Q_DECLARE_TR_FUNCTIONS(DetectionWords)

public:
    /// It keeps all four references.
    DetectionWords(const Level& level, const Unit& watcher, const Unit& target,
                   const Detection& found)
        : level_(level), watcher_(watcher), target_(target), found_(found) {}

    /// A few words for a table.
    static QString verdict(const Detection& found, const Unit& watcher);
    /// A line for each test in order, with its numbers, and advice if the dark is to blame.
    [[nodiscard]] QStringList tests() const;

private:
    [[nodiscard]] QString targetTest() const;
    [[nodiscard]] QString angleTest() const;
    [[nodiscard]] QString lineTest() const;
    [[nodiscard]] QString scoreTest() const;
    [[nodiscard]] QString nameOf(const Blocker& blocker) const;

    const Level& level_;
    const Unit& watcher_;
    const Unit& target_;
    const Detection& found_;
};

} // namespace waysmith::editor
