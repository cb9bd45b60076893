#include "modes/play/drop_page.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"
#include "modes/play/play_words.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/exchange/csv.hpp>

namespace waysmith::editor {

DropPage::DropPage(PlaySession& session, LevelFiles& files)
    : session_(session),
      table_(new RowTable(tr("Drop log"), {tr("Time"), tr("From"), tr("Drop")})),
      export_(makeAction(this, {tr("Export the Drop Log as CSV…"), "export"}, [this, &files] {
          files.exportText(tr("Export the Drop Log"), {tr("Comma-separated values"), {"csv"}},
                           [text = csv()] { return text; });
      })) {
    export_->setIconText(tr("CSV…"));
    table_->setAdvice(
        tr("Nothing has been drawn yet. Give a chest a table, and walk someone up to it."));
    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    columnOf(this, {{table_, 1},
                    buttonRow({export_}),
                    hintLabel(tr("The newest come first. The seed is under Setup."))});
    connect(&session, &PlaySession::changed, this, &DropPage::showDrops);
}

std::span<const Drop> DropPage::drops() const {
    return session_.frame().drops;
}

std::string DropPage::sourceOf(const Drop& drop) const {
    const LevelObject* object = session_.workspace().level().findObject(drop.source);
    return object != nullptr ? labelOf(*object) : std::string();
}

std::string DropPage::csv() const {
    std::string text = "tick,source,table,entry,pity\n";
    for (const Drop& drop : drops())
        text += joined(std::array{std::to_string(drop.tick), csvValue(sourceOf(drop)),
                                  csvValue(drop.table), csvValue(drop.entry),
                                  std::string(drop.byPity ? "1\n" : "0\n")},
                       ",");
    return text;
}

void DropPage::showDrops() {
    export_->setEnabled(!drops().empty());
    if (!isVisible()) return;
    table_->setRows(static_cast<int>(drops().size()), [this](int row) -> RowTable::Row {
        if (row >= std::ssize(drops())) return {};
        const Drop& drop = drops()[drops().size() - 1 - row];
        const QString entry = QString::fromStdString(drop.entry);
        return {{PlayWords::timeOf(drop.tick), QString::fromStdString(sourceOf(drop)),
                 drop.byPity ? tr("%1 (pity)").arg(entry) : entry}};
    });
}

} // namespace waysmith::editor
