#include "night_vision.hpp"

#include <waysmith/plugin/sight_provider.hpp>

#include <QObject>

namespace waysmith::night_vision {

class Plugin final : public QObject, public NightVision {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_SIGHT_PROVIDER_IID)
    Q_INTERFACES(waysmith::SightProvider)
};

} // namespace waysmith::night_vision

#include "plugin.moc"
