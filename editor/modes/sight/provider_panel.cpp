#include "modes/sight/provider_panel.hpp"

#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"
#include "inspect/row_table.hpp"

#include <waysmith/base/text.hpp>

#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

/// It is added, not in use, if the level does not list it.
ProviderSetting& settingFor(std::vector<ProviderSetting>& settings, const std::string& id) {
    const auto found = std::ranges::find_if(settings, [&](const ProviderSetting& setting) {
        return equalsIgnoringCase(setting.id, id);
    });
    return found != settings.end() ? *found : settings.emplace_back(ProviderSetting{id, false, 10});
}

} // namespace

ProviderPanel::ProviderPanel(SightSession& session)
    : session_(session),
      table_(new RowTable(tr("Providers"), {tr("Provider"), tr("Gives"), tr("Priority")})),
      help_(hintLabel({})),
      form_(new PropertyForm(session.workspace(), tr("Edit Provider"))) {
    for (const SightProvider* provider : providersWith(session.providers().extra()))
        offered_.push_back(provider->providerInfo());
    table_->stretchOnly(0, tr("nothing"));
    table_->fixHeight(std::min(static_cast<int>(offered_.size()), 6));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(table_);
    column->addWidget(help_);
    column->addWidget(form_);
    column->addStretch();

    form_->setSubject([this](Level& level) {
        const ProviderInfo& info = offered_[chosen_];
        ProviderSetting& setting = settingFor(level.sight.providers, info.id);
        Properties properties = propertiesOf(setting);
        properties.erase(properties.begin()); // The id.
        const std::vector<double> values = parameterValues(info, setting);
        for (std::size_t index = 0; index < values.size(); ++index) {
            const ProviderParameter& parameter = info.parameters[index];
            std::erase_if(setting.parameters, [&](const auto& given) {
                return equalsIgnoringCase(given.first, parameter.key);
            });
            properties.push_back({parameter.key,
                                  &(setting.parameters[parameter.key] = values[index]),
                                  parameter.lowest, parameter.highest});
        }
        return properties;
    });
    connect(table_, &RowTable::rowChosen, this, [this](int row) {
        chosen_ = row;
        refresh();
    });
    session.workspace().onEditOf(
        this, [this] { refresh(); }, &Level::sight);
    refresh();
}

QString ProviderPanel::nameOf(const std::string& id) const {
    const auto found = std::ranges::find_if(
        offered_, [&](const ProviderInfo& info) { return equalsIgnoringCase(info.id, id); });
    return QString::fromStdString(found != offered_.end() ? found->name : id);
}

void ProviderPanel::refresh() {
    std::vector<ProviderSetting> settings = session_.level().sight.providers;
    std::vector<RowTable::Row> rows;
    for (const ProviderInfo& info : offered_) {
        const ProviderSetting& setting = settingFor(settings, info.id);
        const QString gives = setting.onlyTells ? tr("known") : tr("visible");
        rows.push_back({{QString::fromStdString(info.name), setting.enabled ? gives : tr("nothing"),
                         QString::number(setting.priority)},
                        setting.enabled ? RowTable::Tone::Usual : RowTable::Tone::Quiet});
    }
    table_->setRows(std::move(rows));
    table_->markRow(static_cast<int>(chosen_));
    help_->setText(QString::fromStdString(offered_[chosen_].help));
    std::map<std::string, PropertyWords, std::less<>> words{
        {"team", {tr("Team"), {}, tr("The one team that has it")}}};
    for (const ProviderParameter& parameter : offered_[chosen_].parameters)
        words[parameter.key] = {QString::fromStdString(parameter.name)};
    form_->setWords(words);
    form_->refresh();
}

} // namespace waysmith::editor
