// The other files that a map needs: tilesets, templates, images, and its project's classes.
#pragma once

#include "element.hpp"

namespace waysmith::tiled {

/// Each is read once. What cannot be read adds a warning to the map.
class ProjectFiles {
public:
    ProjectFiles(const SourceFile& file, SourceMap& map);

    [[nodiscard]] QString pathOf(const QString& namedBy, const QString& named) const;
    /// Null if it cannot be read.
    const Element* load(const QString& path);
    /// Tells the host of each image in the element.
    void noteImagesIn(const Element& element, const QString& path) const;
    QImage imageOf(const Element* image, const QString& namedBy);

    /// Its own over the members of its class. A member of a member is named "outer.inner".
    [[nodiscard]] SourceProperties propertiesOf(const Element& element) const;
    /// Adds each of `outer`, with the prefix before its key.
    void inherit(SourceProperties& properties, const std::string& prefix,
                 const SourceProperties& outer) const;
    /// Counts a text that is copied against the limit.
    void charge(std::size_t bytes) const;

private:
    void findClasses();
    void addClassesIn(const QString& path);
    void addProperties(SourceProperties& all, const std::string& prefix, const Element* list,
                       int depth) const;
    void addMembers(SourceProperties& all, const std::string& prefix, const QString& type,
                    int depth) const;

    const SourceFile& file_;
    SourceMap& map_;
    std::map<QString, std::optional<Element>> files_;
    std::map<QString, QImage> images_;
    std::map<QString, const Element*> classes_;
    mutable std::size_t bytesOfProperties_ = 0;
};

/// It is "type" in all but one version of Tiled. A layer's "type" in JSON is its kind.
QString classOf(const Element& element);

} // namespace waysmith::tiled
