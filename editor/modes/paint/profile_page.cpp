#include "modes/paint/profile_page.hpp"

#include "canvas/cell_colours.hpp"
#include "document/unused_name.hpp"
#include "inspect/actions.hpp"
#include "inspect/cost_words.hpp"
#include "inspect/plain_label.hpp"
#include "inspect/property_form.hpp"
#include "overlays/unit_body.hpp"

#include <waysmith/tools/authoring/painting.hpp>

#include <QApplication>
#include <QHeaderView>
#include <QInputDialog>
#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

/// A row for each terrain. The first column names it, and each other is one of the level's
/// profiles.
struct ProfileModel final : LevelTableModel {
    using LevelTableModel::LevelTableModel;

    [[nodiscard]] QSize tableSize() const override {
        // The terrains alone would look like the palette.
        if (level().profiles.empty()) return {1, 0};
        return {static_cast<int>(level().profiles.size()) + 1,
                static_cast<int>(level().terrains.size())};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal || section >= tableSize().width()) return {};
        const QString name = section == 0
                                 ? tr("Terrain")
                                 : QString::fromStdString(level().profiles[section - 1].name);
        if (role == Qt::ToolTipRole) return plainToolTip(name);
        return role == Qt::DisplayRole ? name : QVariant();
    }

    [[nodiscard]] QVariant cell(int row, int column, int role) const override {
        if (column == 0) {
            const Terrain& terrain = level().terrains[row];
            if (role == Qt::DecorationRole) return swatch(colourOf(terrain));
            return role == Qt::DisplayRole ? QString::fromStdString(terrain.name) : QVariant();
        }
        const auto terrain = static_cast<TerrainId>(row);
        const Profile& profile = level().profiles[column - 1];
        const Passage passage = level().passage(terrain, profile);
        const bool isOwn = profile.overrides.contains(terrain);
        const QString text = passage.blocked ? tr("blocked") : typedCostOf(passage.penalty);
        QFont bold;
        bold.setBold(true);
        switch (role) {
        case Qt::DisplayRole: return text;
        case Qt::EditRole: return isOwn ? text : QString("");
        case Qt::TextAlignmentRole: return Qt::AlignCenter;
        case Qt::ToolTipRole:
            return isOwn ? tr("Empty it to use the terrain's own") : tr("The terrain's own");
        case Qt::FontRole: return isOwn ? bold : QVariant();
        case Qt::ForegroundRole:
            return isOwn ? QVariant() : QApplication::palette().placeholderText();
        default: return {};
        }
    }

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        return index.column() == 0 ? Qt::ItemIsEnabled
                                   : LevelTableModel::flags(index) | Qt::ItemIsEditable;
    }

    /// Takes a cost, "blocked" or its first letters, or nothing for the terrain's own.
    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const QString text = value.toString().trimmed();
        const auto penalty = penaltyOfTypedCost(text);
        if (!penalty && !tr("blocked").startsWith(text, Qt::CaseInsensitive)) {
            emit workspace().editRefused(tr("%1, or the word \"blocked\"").arg(costRule()));
            return false;
        }
        const QString ground = QString::fromStdString(level().terrains.at(index.row()).name);
        const QString unit = QString::fromStdString(level().profiles.at(index.column() - 1).name);
        QString name = (text.isEmpty() ? tr("Reset the cost of %1 for %2") : tr("Block %1 for %2"))
                           .arg(ground, unit);
        if (penalty)
            name = tr("Set the cost of %1 for %2 to %3").arg(ground, unit, typedCostOf(*penalty));
        return edit(EditName::whole(name), [&](Level& level) {
            auto& overrides = level.profiles.at(index.column() - 1).overrides;
            const auto terrain = static_cast<TerrainId>(index.row());
            if (text.isEmpty()) {
                overrides.erase(terrain);
            } else {
                overrides[terrain] = {penalty.value_or(0), !penalty};
            }
        });
    }
};

/// What a unit covers and pays for, or else how to make it big.
QString bodyWords(const Grid& grid, const Profile& profile) {
    std::vector<Span> spans;
    UnitBody(grid, profile).addTo(spans, {});
    int cells = 0;
    for (const Span span : spans)
        cells += span.right - span.left;
    if (cells == 1)
        return grid.isHex() ? ProfilePage::tr("It covers 1 hex. A radius of 1 covers 7.")
                            : ProfilePage::tr("It covers 1 cell. A size of 2 covers 2 × 2.");
    if (profile.size > 1)
        return ProfilePage::tr("It covers %1 cells, and pays for the dearest of its %2 × %2.")
            .arg(cells)
            .arg(profile.size);
    return (grid.isHex() ? ProfilePage::tr("It covers %1 hexes, and pays only for the middle one.")
                         : ProfilePage::tr("It covers %1 cells, and pays only for the middle one."))
        .arg(cells);
}

} // namespace

ProfilePage::ProfilePage(Workspace& workspace)
    : TablePage(tr("Profiles"), new ProfileModel(workspace)) {
    table().setSelectionBehavior(QAbstractItemView::SelectItems);
    table().horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance('0') * 9);
    table().horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    addCommand(makeAction(this, {tr("Add Pr&ofile…"), "add"}, [this] { addProfile(); }),
               tr("Add…"));
    rename_ =
        addCommand(makeAction(this, {tr("Rename Profile…"), "rename"}, [this] { renameChosen(); }),
                   tr("Rename…"));
    remove_ =
        addCommand(makeAction(this, {tr("Remove Profile"), "remove"}, [this] { removeChosen(); }),
                   tr("Remove"));

    invitation_ = hintLabel(tr("Press Add… to make a profile for each kind of unit that moves "
                               "differently, such as cavalry, boats or a giant."));
    invitation_->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(table().viewport()))->addWidget(invitation_);

    body_ = new PropertyForm(workspace, tr("Edit Profile"));
    body_->setSubject([this](Level& level) {
        const auto index = chosenProfile();
        if (!index || *index >= std::ssize(level.profiles)) return Properties();
        return propertiesNamed(propertiesOf(level.profiles[*index]),
                               {"radius", level.grid.isHex() ? "" : "size", "maxClimb", "maxDrop",
                                "climbCost", "keys"});
    });
    addDetails(body_);
    // The map then shows where that profile can go.
    connect(&table(), &QTableView::clicked, this, [this] {
        const auto index = chosenProfile();
        if (index)
            this->workspace().route().setProfileNamed(
                this->workspace().level().profiles.at(*index).name);
    });
    // And the form is of the profile that the map shows.
    connect(&workspace, &Workspace::routeChanged, this, [this, last = std::string()]() mutable {
        const std::string& name = this->workspace().route().profile().name;
        if (std::exchange(last, name) == name) return;
        const auto& profiles = this->workspace().level().profiles;
        const auto index = chosenProfile();
        if (index && *index < std::ssize(profiles) && profiles[*index].name != name)
            table().setCurrentIndex({});
        showState();
    });
    follow(&Level::profiles, &Level::terrains);
}

std::optional<int> ProfilePage::chosenProfile() const {
    if (workspace().level().profiles.size() == 1) return 0;
    const int column = table().currentIndex().column();
    if (column > 0) return column - 1;
    const auto& profiles = workspace().level().profiles;
    const auto live =
        std::ranges::find(profiles, workspace().route().profile().name, &Profile::name);
    return live != profiles.end() ? std::optional(static_cast<int>(live - profiles.begin()))
                                  : std::nullopt;
}

std::optional<std::string> ProfilePage::askName(const QString& title, const std::string& name) {
    bool accepted = false;
    const QString text =
        QInputDialog::getText(this, title, tr("The profile's name:"), QLineEdit::Normal,
                              QString::fromStdString(name), &accepted);
    return accepted ? std::optional(text.trimmed().toStdString()) : std::nullopt;
}

void ProfilePage::showState() {
    const auto index = chosenProfile();
    const auto& profiles = workspace().level().profiles;
    const QString name = index && *index < std::ssize(profiles)
                             ? QString::fromStdString(profiles[*index].name)
                             : QString();
    const bool isHex = workspace().level().grid.isHex();
    body_->setWords(
        {{"radius",
          {.label = tr("Radius"),
           .help = isHex ? tr("The room that it needs: 1 makes a unit of 7 hexes, and 2 one of 19")
                         : tr("It keeps this many cells from obstacles. Up to 0.5 fits anywhere."),
           .heading = name}},
         {"size",
          {.label = tr("Size"),
           .help = tr("It covers this many cells each way, from its top left one")}}});
    body_->refresh();
    rename_->setEnabled(chosenProfile().has_value());
    remove_->setEnabled(chosenProfile().has_value());
    invitation_->setVisible(profiles.empty());
    table().horizontalHeader()->setVisible(!profiles.empty());
    const QString body = index && *index < std::ssize(profiles)
                             ? bodyWords(workspace().level().grid, profiles[*index])
                             : tr("Click a column for more.");
    setAdvice(profiles.empty()
                  ? QString()
                  : tr("%1 Double-click a cost to change it, or type b to block.").arg(body));
}

void ProfilePage::addProfile() {
    const auto name =
        askName(tr("Add Profile"), unusedName(workspace().level().profiles, tr("profile %1")));
    const auto add = [&](Level& level) { level.profiles.push_back({*name}); };
    if (!name || !workspace().document().edit(tr("Add Profile"), add)) return;
    table().setCurrentIndex(model().index(0, model().columnCount() - 1));
    const std::vector<std::string> names = workspace().level().profileNames();
    workspace().route().setProfile(std::ranges::find(names, *name) - names.begin());
}

void ProfilePage::renameChosen() {
    const auto index = chosenProfile();
    if (!index) return;
    const auto name = askName(tr("Rename Profile"), workspace().level().profiles.at(*index).name);
    if (!name) return;
    workspace().document().edit(tr("Rename Profile"), [at = *index, to = *name](Level& level) {
        renameProfile(level, at, to);
    });
}

void ProfilePage::removeChosen() {
    const auto index = chosenProfile();
    if (!index) return;
    workspace().document().edit(tr("Remove Profile"),
                                [at = *index](Level& level) { removeProfile(level, at); });
}

} // namespace waysmith::editor
