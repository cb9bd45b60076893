// A format plugin that loads, then misbehaves.

#include <waysmith/plugin/level_format.hpp>

#include <QObject>

#include <stdexcept>

namespace waysmith::test {

class ThrowingPlugin final : public QObject, public LevelFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_LEVEL_FORMAT_IID)
    Q_INTERFACES(waysmith::LevelFormat)

public:
    [[nodiscard]] FormatInfo levelFormatInfo() const override { return {"Faulty", {"faulty"}}; }

    [[nodiscard]] Result<ImportedLevel> readLevel(const SourceFile& file) const override {
        if (file.contents == "throw") throw std::runtime_error("out of cheese");
        Level level = *Level::create({.width = 2, .height = 2});
        level.markers.push_back({"astray", {7, 7}});
        return ImportedLevel{level};
    }
};

} // namespace waysmith::test

#include "throwing_plugin.moc"
