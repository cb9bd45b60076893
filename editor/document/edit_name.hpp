// What the history calls an edit: the name that its tool gave it, and what it turned out to change.
#pragma once

#include <waysmith/level/members.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

class EditName {
    Q_DECLARE_TR_FUNCTIONS(EditName)

public:
    EditName() = default;
    /// "Move Marker" becomes "Move Marker: gate".
    EditName(QString text) : text_(std::move(text)) {}
    EditName(const char* text) : text_(text) {}

    /// "Paint" becomes "Paint 12 cells of swamp".
    static EditName painting(QString verb) { return {std::move(verb), Form::Painting}; }
    /// "Erase" becomes "Erase 12 cells of wall", after the terrain that was there.
    static EditName erasing(QString verb) { return {std::move(verb), Form::Erasing}; }
    /// It says all by itself.
    static EditName whole(QString text) { return {std::move(text), Form::Whole}; }

    /// For the Undo and Redo commands.
    [[nodiscard]] QString brief() const { return text_.simplified(); }
    /// It reads only the chunks that differ.
    [[nodiscard]] QString inFull(const Level& before, const Level& after,
                                 const LevelChange& change) const;

    /// "1 cell", "12 cells".
    static QString cells(std::size_t count);

private:
    enum class Form : std::uint8_t { Heading, Painting, Erasing, Whole };

    EditName(QString text, Form form) : text_(std::move(text)), form_(form) {}

    [[nodiscard]] QString changedCells(const Level& before, const Level& after) const;

    QString text_;
    Form form_ = Form::Heading;
};

} // namespace waysmith::editor
