// A plugin as the first release built it. It ends the process if it is ever started.

#include <QObject>

#include <cstdlib>

namespace waysmith::test {

class OutdatedPlugin final : public QObject {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "waysmith.LevelFormat/1")

public:
    OutdatedPlugin() { std::abort(); }
};

} // namespace waysmith::test

#include "outdated_plugin.moc"
