#include "modes/play/loot_page.hpp"

#include "inspect/plain_label.hpp"

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/play/loot.hpp>

namespace waysmith::editor {
namespace {

constexpr int simulatedDraws = 10'000;

QString shareText(double share) {
    return LootPage::tr("%1%").arg(costText(100 * share, share < 0.001 ? 4 : 2));
}

/// Chests and spawn points follow a table to its new name.
void followRenaming(const Level& before, Level& after) {
    for (std::size_t index = 0; index < after.tables.size(); ++index) {
        for (LevelObject& object : after.objects) {
            std::string* table = tableOf(object);
            if (table != nullptr && *table == before.tables[index].name)
                *table = after.tables[index].name;
        }
    }
}

} // namespace

LootPage::LootPage(Workspace& workspace)
    : workspace_(workspace),
      chooser_(new ListChooser<LootTable>(
          workspace, &Level::tables,
          {.entries = {{tr("common").toStdString(), 9}, {tr("rare").toStdString(), 1, true}}},
          {tr("Table"), tr("Add Table"), tr("Delete Table"), tr("table %1")},
          [this] { showTable(); })),
      tableForm_(new PropertyForm(workspace, tr("Edit Table"))),
      entries_(new RowTable(tr("Entries"), {tr("Entry"), tr("Weight"), tr("Chance")})),
      entryForm_(new PropertyForm(workspace, tr("Edit Entry"))),
      histogram_(new BarChart(tr("Simulated draws"))),
      note_(wrappedLabel(tr("About the table"))),
      details_(new QWidget) {
    QAction* add = makeAction(this, {tr("Add Entry"), "add"}, [this] { addEntry(); });
    QAction* remove = makeAction(this, {tr("Delete Entry"), "remove"}, [this] { removeEntry(); });
    tableForm_->setFollowUp(followRenaming);
    tableForm_->setSubject([this](Level& level) {
        LootTable* table = chooser_->chosenIn(level);
        return table != nullptr ? propertiesOf(*table) : Properties();
    });
    entryForm_->setWords({{"name", {tr("Entry")}}});
    entryForm_->setSubject([this](Level& level) {
        LootTable* table = chooser_->chosenIn(level);
        return table != nullptr && entry_ < table->entries.size()
                   ? propertiesOf(table->entries[entry_])
                   : Properties();
    });
    entries_->stretchOnly(0, shareText(0.8888));
    entries_->fixHeight(5);
    entries_->setDeleteAction(remove);
    histogram_->setPartNames({tr("by weight"), tr("by pity")});
    auto* inner = new QVBoxLayout(details_);
    inner->setContentsMargins({});
    inner->addWidget(tableForm_);
    inner->addWidget(entries_);
    inner->addLayout(buttonRow({add, remove}));
    inner->addWidget(entryForm_);
    inner->addWidget(headingLabel(tr("%1 simulated draws").arg(countText(simulatedDraws))));
    inner->addWidget(histogram_);
    columnOf(this, {chooser_, details_, note_, {}});
    connect(entries_, &RowTable::rowChosen, this, [this](int row) {
        entry_ = static_cast<std::size_t>(row);
        entryForm_->refresh();
    });
}

void LootPage::addEntry() {
    workspace_.document().edit(tr("Add Entry"), [this](Level& level) {
        auto& entries = chooser_->chosenIn(level)->entries;
        entry_ = entries.size();
        entries.push_back({unusedName(entries, tr("item %1"))});
    });
}

void LootPage::removeEntry() {
    workspace_.document().edit(tr("Delete Entry"), [this](Level& level) {
        auto& entries = chooser_->chosenIn(level)->entries;
        entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(entry_));
    });
}

void LootPage::showTable() {
    if (!isVisible()) return;
    const LootTable* table = chooser_->chosenIn(workspace_.level());
    details_->setVisible(table != nullptr);
    if (table == nullptr) {
        note_->setText(tr("Add a table with +. Chests and spawn points draw from it in play."));
        return;
    }
    entry_ = std::min(entry_, table->entries.size() - 1);
    tableForm_->refresh();
    entryForm_->refresh();
    showDraws(*table);
}

void LootPage::showDraws(const LootTable& table) {
    constexpr std::size_t mostBars = 40;
    Loot loot = *Loot::create(table);
    Random random(static_cast<std::uint64_t>(workspace_.level().play.seed), chooser_->index());
    std::vector<std::vector<double>> counts(table.entries.size(), {0, 0});
    int misses = 0;
    int longest = 0;
    for (int draw = 0; draw < simulatedDraws; ++draw) {
        const auto [entry, byPity] = loot.draw(random);
        ++counts[entry][byPity ? 1 : 0];
        misses = table.entries[entry].isRare ? 0 : misses + 1;
        longest = std::max(longest, misses);
    }
    std::vector<RowTable::Row> rows;
    std::vector<BarChart::Bar> bars;
    double rare = 0;
    double rareByWeight = 0;
    for (std::size_t index = 0; index < table.entries.size(); ++index) {
        const LootEntry& entry = table.entries[index];
        const QString name = QString::fromStdString(entry.name);
        rows.push_back({{entry.isRare ? tr("%1 (rare)").arg(name) : name, costText(entry.weight, 3),
                         shareText(loot.chance(index))},
                        entry.weight > 0 ? RowTable::Tone::Usual : RowTable::Tone::Quiet});
        if (bars.size() < mostBars)
            bars.push_back({name, counts[index],
                            shareText((counts[index][0] + counts[index][1]) / simulatedDraws)});
        rare += entry.isRare ? loot.chance(index) : 0;
        rareByWeight += entry.isRare ? loot.baseChance(index) : 0;
    }
    entries_->setRows(std::move(rows));
    entries_->markRow(static_cast<int>(entry_));
    histogram_->setBars(std::move(bars));
    if (rare == 0) {
        note_->setText(table.pity > 0 ? tr("Pity does nothing until an entry is rare.")
                                      : QString());
    } else {
        note_->setText(tr("Rare: %1 of draws, %2 without pity. Longest run of misses: %3.")
                           .arg(shareText(rare), shareText(rareByWeight), countText(longest)));
    }
}

} // namespace waysmith::editor
