// A form for some fields of the level. It follows the level, and each change is an undo step.
#pragma once

#include "document/workspace.hpp"
#include "inspect/field_editors.hpp"

namespace waysmith::editor {

inline Fields fieldsNamed(Fields fields, std::initializer_list<std::string_view> keys) {
    std::erase_if(fields,
                  [&](const Field& field) { return std::ranges::count(keys, field.key) == 0; });
    return fields;
}

class FieldForm final : public QWidget {
    Q_OBJECT

public:
    enum class Flow : std::uint8_t { Down, Across };
    /// Finds the fields in a copy of the level. It gives none if their owner is gone.
    using Subject = std::function<Fields(Level&)>;

    FieldForm(Workspace& workspace, QString editName, Flow flow = Flow::Down);

    void setSubject(Subject subject);
    /// For keys that `FieldWords` does not know, or should not speak for.
    void setWords(std::map<std::string, FieldWords, std::less<>> words) {
        words_ = std::move(words);
    }
    /// Makes whatever else a change calls for, in the same undo step.
    void setFollowUp(std::function<void(const Level& before, Level& after)> followUp) {
        followUp_ = std::move(followUp);
    }
    /// Call when the subject would find other fields.
    void refresh();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    [[nodiscard]] FieldWords wordsFor(std::string_view key) const;
    void rebuild(const Fields& fields);
    void commit(std::size_t index);

    Workspace& workspace_;
    QString editName_;
    Flow flow_;
    Subject subject_;
    std::function<void(const Level&, Level&)> followUp_;
    std::map<std::string, FieldWords, std::less<>> words_;
    QWidget* sheet_ = nullptr;
    std::vector<std::tuple<std::string, std::size_t, double>> shape_; ///< Keys, types and limits.
    std::vector<FieldEditor> editors_;
};

} // namespace waysmith::editor
