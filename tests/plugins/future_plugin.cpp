// A plugin made for an interface that this version does not have.

#include <QObject>

namespace waysmith::test {

class FuturePlugin final : public QObject {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "waysmith.LevelFormat/99")
};

} // namespace waysmith::test

#include "future_plugin.moc"
