// A form for some properties of the level. It follows the level, and each change is an undo step.
#pragma once

#include "document/workspace.hpp"
#include "inspect/property_editors.hpp"

#include <set>
#include <utility>

class QLabel;

namespace waysmith::editor {

inline Properties propertiesNamed(Properties properties,
                                  std::initializer_list<std::string_view> keys) {
    std::erase_if(properties, [&](const Property& property) {
        return std::ranges::count(keys, property.key) == 0;
    });
    return properties;
}

class PropertyForm final : public QWidget {
    Q_OBJECT

public:
    enum class Flow : std::uint8_t { Down, Across };
    /// Finds the properties in a copy of the level. It gives none if their owner is gone.
    using Subject = std::function<Properties(Level&)>;
    /// Visits the properties of each further thing that is edited along with the subject.
    using Others = std::function<void(Level&, const std::function<void(const Properties&)>&)>;

    PropertyForm(Workspace& workspace, QString editName, Flow flow = Flow::Down);

    void setSubject(Subject subject);
    /// The form then shows what all have in common, marks where they differ, and edits them all.
    void setOthers(Others others) { others_ = std::move(others); }
    /// For keys that `PropertyWords` does not know, or should not speak for.
    void setWords(const std::map<std::string, PropertyWords, std::less<>>& words) {
        // A shape unlike any has the rows made again.
        if (std::exchange(words_, words) != words) shape_.assign(1, {});
    }
    /// Makes whatever else a change calls for, in the same undo step.
    void setFollowUp(std::function<void(const Level& before, Level& after)> followUp) {
        followUp_ = std::move(followUp);
    }
    /// Call when the subject would find other properties.
    void refresh();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    [[nodiscard]] PropertyWords wordsFor(std::string_view key) const;
    /// Notes which of them differ.
    [[nodiscard]] Properties commonProperties(Level& level);
    void showDifferences(const Properties& properties);
    void rebuild(const Properties& properties);
    /// Or else the next tool's key would be typed into it.
    void leaveField();
    void commit(std::size_t index);

    Workspace& workspace_;
    QString editName_;
    Flow flow_;
    Subject subject_;
    Others others_;
    std::set<std::string, std::less<>> differing_; ///< Keys.
    std::vector<QLabel*> labels_;
    std::function<void(const Level&, Level&)> followUp_;
    std::map<std::string, PropertyWords, std::less<>> words_;
    QWidget* sheet_ = nullptr;
    std::vector<std::tuple<std::string, std::size_t, double>> shape_; ///< Keys, types and limits.
    std::vector<PropertyEditor> editors_;
};

} // namespace waysmith::editor
