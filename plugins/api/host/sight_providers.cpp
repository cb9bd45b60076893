#include "host/sight_providers.hpp"

#include <waysmith/base/text.hpp>

#include <mutex>

namespace waysmith {

class SightProviders::Guarded final : public SightProvider {
public:
    explicit Guarded(const SightProvider& plugin) : plugin_(plugin) {
        guard([this] { info_ = plugin_.providerInfo(); });
    }

    [[nodiscard]] ProviderInfo providerInfo() const override { return info_; }
    [[nodiscard]] double reach(const RevealRequest& request) const override {
        double cells = 0;
        guard([&] { cells = plugin_.reach(request); });
        return cells;
    }
    void reveal(const RevealRequest& request, FieldOfView& scratch,
                std::vector<Cell>& cells) const override {
        guard([&] { plugin_.reveal(request, scratch, cells); });
    }

    [[nodiscard]] QString failure() const {
        const std::scoped_lock lock(mutex_);
        return failure_;
    }

private:
    template <class Work>
    void guard(const Work& work) const {
        QString cause;
        try {
            work();
            return;
        } catch (const std::exception& fault) {
            cause = QString::fromUtf8(fault.what());
        } catch (...) {
            cause = tr("it threw an exception");
        }
        const std::scoped_lock lock(mutex_);
        failure_ = tr("the sight provider %1 failed: %2")
                       .arg(QString::fromStdString(inQuotes(info_.id)), cause);
    }

    const SightProvider& plugin_;
    ProviderInfo info_;
    mutable std::mutex mutex_;
    mutable QString failure_;
};

SightProviders::SightProviders(const Plugins& plugins) {
    for (const auto* plugin : plugins.offering<SightProvider>()) {
        const auto& guarded = guarded_.emplace_back(std::make_shared<Guarded>(*plugin));
        if (!guarded->providerInfo().id.empty()) extra_.push_back(guarded.get());
    }
}

QStringList SightProviders::warningsFor(const Level& level) const {
    QStringList warnings;
    const auto all = providersWith(extra_);
    for (const ProviderSetting& setting : level.sight.providers) {
        if (setting.enabled && findProvider(all, setting.id) == nullptr)
            warnings << tr("no plugin offers the sight provider %1")
                            .arg(QString::fromStdString(inQuotes(setting.id)));
    }
    for (const auto& guarded : guarded_)
        warnings << guarded->failure();
    warnings.removeAll(QString());
    return warnings;
}

} // namespace waysmith
