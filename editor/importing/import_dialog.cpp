#include "importing/import_dialog.hpp"

#include "host/import/map_guess.hpp"
#include "host/import/rule_book.hpp"
#include "host/import/shared_rules.hpp"
#include "host/map_import.hpp"
#include "importing/rule_text.hpp"
#include "inspect/actions.hpp"
#include "inspect/cost_words.hpp"
#include "inspect/plain_label.hpp"
#include "overlays/ink.hpp"

#include <waysmith/tools/authoring/painting.hpp>

#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace waysmith::editor {
namespace {

QPushButton* plainButton(const QString& text) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setAutoDefault(false);
    return button;
}

const ImportRule* ruleOfTile(const Level& level, const std::string& tile) {
    const auto found = std::ranges::find_if(level.import.rules, [&](const ImportRule& rule) {
        return rule.match == ImportRule::Match::Tile && rule.name == tile;
    });
    return found != level.import.rules.end() ? &*found : nullptr;
}

std::optional<Terrain> askForTerrain(const Level& level, QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle(ImportDialog::tr("New Terrain"));
    auto* form = new ControlForm;
    auto* name = new QLineEdit;
    name->setAccessibleName(ImportDialog::tr("Name"));
    name->setMaxLength(100);
    form->addRow(name->accessibleName(), name);
    const QDoubleSpinBox* cost = form->addNumber(
        ImportDialog::tr("Cost"), costOfPenalty(minPenalty), costOfPenalty(maxPenalty), 1, 1);
    const QCheckBox* blocksMovement = form->addTick(ImportDialog::tr("Blocks movement"));
    const QCheckBox* blocksSight = form->addTick(ImportDialog::tr("Blocks sight"));
    QDialogButtonBox* buttons = closingButtons(dialog);
    QLabel* hint = hintLabel({});
    columnOf(&dialog, {form, hint, buttons});
    const auto check = [&] {
        const std::string text = name->text().trimmed().toStdString();
        buttons->button(QDialogButtonBox::Ok)
            ->setEnabled(!text.empty() && !level.findTerrain(text));
        hint->setText(level.findTerrain(text)
                          ? ImportDialog::tr("There is a terrain of that name.")
                          : ImportDialog::tr("A step on plain ground costs 1."));
    };
    QObject::connect(name, &QLineEdit::textChanged, &dialog, check);
    check();
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return Terrain{unusedGlyph(level), name->text().trimmed().toStdString(),
                   penaltyOfCost(cost->value()), blocksMovement->isChecked(),
                   blocksSight->isChecked()};
}

} // namespace

ImportDialog::ImportDialog(std::shared_ptr<const SourceMap> map, Level level, QWidget* parent)
    : QDialog(parent),
      map_(std::move(map)),
      level_(std::move(level)),
      tool_(*map_),
      blocked_(tr("blocks"), ink::withAlpha(ink::alarm, 105)),
      pointedAt_({}, ink::withAlpha(ink::selected, 140)),
      preview_(new LevelPreview) {
    setWindowTitle(tr("Import Map"));
    // The boxes tell choices from guesses, which an older mapping does only once it is renewed.
    if (QStringList unshown; !level_.import.guesses) renewGuesses(*map_, level_, unshown);
    auto* form = new ControlForm;
    addMissingFiles(*form);
    addSettings(*form);
    rules_ = new RuleForm(*map_, *form);
    connect(rules_, &RuleForm::chosen, this, &ImportDialog::choose);
    preview_->layOut(*this, form, tr("Import"));
    resize(size().expandedTo(QSize(1280, 900).boundedTo(parent->size() - QSize(40, 40))));
    preview_->setArt(*map_);
    preview_->addOverlays({&blocked_, &pointedAt_});
    preview_->beforeShowing([this](const Level& made) { show(made); });
    addTileTool();
    addCellPanel();
    // A shortcut would not do, as a number's field keeps Ctrl+Z for its own text.
    installEventFilter(this);
    for (QWidget* widget : findChildren<QWidget*>())
        widget->installEventFilter(this);
    rules_->show(level_);
    preview();
}

bool ImportDialog::eventFilter(QObject* watched, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key == nullptr || !key->matches(QKeySequence::Undo))
        return QDialog::eventFilter(watched, event);
    undoChoice();
    return true;
}

void ImportDialog::addMissingFiles(ControlForm& form) {
    for (const QString& path : map_->missing.mid(0, 3)) {
        const QString name = QFileInfo(path).fileName();
        auto* label = new PlainLabel;
        label->setText("⚠ " + tr("%1 is missing").arg(name));
        QPushButton* locate = plainButton(tr("Locate…"));
        locate->setToolTip(tr("Other missing files are then looked for in the same folder."));
        form.addRow(rowOf(nullptr, {{label, 1}, locate}));
        connect(locate, &QPushButton::clicked, this, [this, name] {
            const QString found = QFileDialog::getOpenFileName(
                this, tr("Locate %1").arg(name),
                QFileInfo(QString::fromStdString(level_.import.source)).path());
            if (found.isEmpty()) return;
            level_.import.located[name.toStdString()] = found.toStdString();
            done(located);
        });
    }
}

void ImportDialog::addSettings(ControlForm& form) {
    if (!map_->grid.isHex() && !wasImported(level_)) {
        QSpinBox* parts =
            form.addWhole(tr("Subdivide"), 1, maxSubdivision, level_.import.subdivision);
        parts->setToolTip(tr("Cells along each side of a tile. More of them keep the form of small "
                             "collision shapes."));
        connect(parts, &QSpinBox::valueChanged, this, [this, parts](int count) {
            if (auto fine = withSubdivision(*map_, level_, count)) level_ = *std::move(fine);
            parts->setValue(level_.import.subdivision);
            cell_.reset();
            preview();
        });
    }
    connect(form.addTick(tr("Guess what I have not chosen"), *level_.import.guesses),
            &QCheckBox::toggled, this, [this](bool isOn) {
                level_.import.guesses = isOn;
                const auto isUnchosen = [](const ImportRule& rule) {
                    return rule.basis > ImportRule::Basis::Shared;
                };
                std::erase_if(level_.import.rules, isUnchosen);
                for (auto& rules : earlierRules_)
                    std::erase_if(rules, isUnchosen);
                preview();
            });
    if (const QStringList files = sharedRuleFiles(*map_); !files.isEmpty()) {
        shares_ = form.addTick(tr("Use my tile choices in other maps"), true);
        shares_->setToolTip(plainToolTip(tr("Your choices for tiles and their properties are saved "
                                            "beside the tileset, and hold for "
                                            "every map that has it:\n%1")
                                             .arg(files.mid(0, 5).join('\n'))));
    }
}

void ImportDialog::addTileTool() {
    brush_ = narrowBox();
    brush_->setAccessibleName(tr("Terrain for clicked tiles"));
    brush_->setToolTip(tr("With a terrain here, a click or a drag gives it to every tile like "
                          "those under the mouse. A right click takes that back."));
    listBrushes();
    QPushButton* terrain = plainButton(tr("New Terrain…"));
    terrain->setEnabled(level_.terrains.size() < maxTerrains);
    connect(terrain, &QPushButton::clicked, this, &ImportDialog::addTerrain);
    preview_->setTool(&tool_,
                      rowOf(nullptr, {new QLabel(tr("A click on the map")), {brush_, 1}, terrain}));
    connect(&tool_, &TileTool::pointedAt, this, [this](Cell cell) {
        cell_ = cell;
        explain(preview_->level());
    });
    connect(&tool_, &TileTool::chosen, this, [this](const SourceTile& tile) {
        if (brush_->currentIndex() == 0) return;
        ImportRule rule = choicesOf(level_).at(brush_->currentIndex() - 1).second;
        rule.match = ImportRule::Match::Tile;
        rule.name = tile.name;
        choose(rule);
    });
    connect(&tool_, &TileTool::cleared, this, [this](const SourceTile& tile) {
        choose({ImportRule::Match::Tile, tile.name}, true);
    });
}

void ImportDialog::listBrushes() {
    brush_->clear();
    brush_->addItem(tr("says why the cell is as it is"));
    for (const auto& [text, rule] : choicesOf(level_))
        brush_->addItem(text);
    explainChoices(*brush_);
}

void ImportDialog::addTerrain() {
    const auto terrain =
        level_.terrains.size() < maxTerrains ? askForTerrain(level_, this) : std::nullopt;
    if (!terrain) return;
    level_.terrains.push_back(*terrain);
    listBrushes();
    brush_->setCurrentIndex(static_cast<int>(level_.terrains.size()));
    rules_->show(level_);
    preview();
}

void ImportDialog::addCellPanel() {
    const int line = fontMetrics().lineSpacing();
    why_ = wrappedLabel(tr("Why this cell"));
    why_->setAlignment(Qt::AlignTop);
    why_->setFixedHeight(3 * line);
    mend_ = plainButton(tr("Mend"));
    drop_ = plainButton(tr("Drop That Rule"));
    sides_ = plainButton(tr("Sides of Such Tiles"));
    auto* menu = new QMenu(sides_);
    sides_->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillSidesMenu(*menu); });
    connect(mend_, &QPushButton::clicked, this, &ImportDialog::mendTile);
    connect(drop_, &QPushButton::clicked, this, &ImportDialog::dropRule);
    notes_ = new QListWidget;
    notes_->setAccessibleName(tr("Guessed or left out"));
    notes_->setWordWrap(true);
    notes_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    notes_->setSelectionMode(QAbstractItemView::NoSelection);
    notes_->setFixedHeight(4 * line + 6);
    auto* column = qobject_cast<QBoxLayout*>(preview_->layout());
    column->addWidget(why_);
    column->addLayout(rowOf(nullptr, {{mend_, 1}, {drop_, 1}, {sides_, 1}}));
    column->addWidget(notes_);
    explain(level_);
}

void ImportDialog::choose(const ImportRule& rule, bool isTakenBack) {
    std::vector<ImportRule> before = level_.import.rules;
    std::erase_if(level_.import.rules, [&](const ImportRule& other) {
        return other.match == rule.match && other.name == rule.name;
    });
    if (!isTakenBack) level_.import.rules.push_back(rule);
    // A drag makes the same choice many times.
    if (!std::ranges::is_permutation(before, level_.import.rules))
        earlierRules_.push_back(std::move(before));
    preview();
}

void ImportDialog::undoChoice() {
    if (earlierRules_.empty()) return;
    level_.import.rules = std::move(earlierRules_.back());
    earlierRules_.pop_back();
    preview();
}

void ImportDialog::mendTile() {
    const CellStory story(*map_, preview_->level(), shown_->reasons, *cell_);
    const Terrain& wall = level_.terrains.at(static_cast<std::size_t>(wallTerrainOf(level_)));
    const auto opening =
        story.isCovered() ? ImportRule::Effect::Opens : ImportRule::Effect::Passable;
    choose({ImportRule::Match::Tile,
            story.tile()->name,
            story.blocks() ? "" : wall.name,
            {},
            story.blocks() ? opening : ImportRule::Effect::Terrain});
}

void ImportDialog::dropRule() {
    const ImportRule& rule = *CellStory(*map_, preview_->level(), shown_->reasons, *cell_).rule();
    choose({rule.match, rule.name, {}, {}, ImportRule::Effect::None},
           rule.match == ImportRule::Match::Tile && rule.basis <= ImportRule::Basis::Shared);
}

void ImportDialog::fillSidesMenu(QMenu& menu) {
    menu.clear();
    const SourceTile* tile = CellStory(*map_, preview_->level(), shown_->reasons, *cell_).tile();
    if (tile == nullptr) return;
    const ImportRule* own = ruleOfTile(level_, tile->name);
    ImportRule rule =
        own != nullptr
            ? *own
            : ImportRule{ImportRule::Match::Tile, tile->name, {}, {}, ImportRule::Effect::None};
    rule.basis = ImportRule::Basis::Chosen;
    const QStringList places{tr("the right"), tr("the bottom"), tr("the left"), tr("the top")};
    for (const auto& [text, member] : {std::pair(tr("No Entry from %1"), &ImportRule::noEntry),
                                       std::pair(tr("No Exit by %1"), &ImportRule::noExit)}) {
        for (int side = 0; side < places.size(); ++side) {
            ImportRule toggled = rule;
            QAction* action = menu.addAction(text.arg(places[side]));
            action->setCheckable(true);
            action->setChecked(std::erase(toggled.*member, sideNames()[side]) > 0);
            if (!action->isChecked()) (toggled.*member).push_back(sideNames()[side]);
            connect(action, &QAction::triggered, this, [this, toggled] { choose(toggled); });
        }
        menu.addSeparator();
    }
}

void ImportDialog::preview() {
    coming_ = std::make_shared<Outcome>();
    preview_->make([map = map_, level = level_, outcome = coming_]() -> Result<Level> {
        auto imported = applyMapping(*map, level, &outcome->reasons);
        if (!imported) return imported.error();
        Level& made = imported->level;
        outcome->warnings = map->warnings + imported->warnings;
        outcome->blocked = cellsWhere(made.cells, made.grid.bounds(), [&](TerrainId terrain) {
            return terrain != TerrainId::Outside &&
                   made.terrains[static_cast<std::size_t>(terrain)].blocksMovement;
        });
        made.art.opacity = 0.75;
        return std::move(made);
    });
}

void ImportDialog::show(const Level& made) {
    shown_ = coming_;
    tool_.follow(made);
    blocked_.mark(shown_->blocked);
    rules_->show(made);
    notes_->clear();
    for (const QString& warning : shown_->warnings)
        notes_->addItem("⚠ " + warning.left(1).toUpper() + warning.mid(1));
    if (shown_->warnings.isEmpty()) notes_->addItem(tr("Nothing was guessed or left out."));
    explain(made);
}

void ImportDialog::explain(const Level& made) {
    const bool isPointed = cell_ && shown_ && made.grid.contains(*cell_);
    const auto story =
        isPointed ? std::optional(CellStory(*map_, made, shown_->reasons, *cell_)) : std::nullopt;
    why_->setText(story ? story->text()
                        : tr("What will block is red. Click a cell to see which rule decided it, "
                             "and to mend it. Ctrl+Z takes a choice back."));
    pointedAt_.mark(story ? brushShape(made.grid, *cell_, 1) : Shape());
    mend_->setText(story && !story->blocks() ? tr("Make Such Tiles Walls")
                                             : tr("Make Such Tiles Passable"));
    mend_->setEnabled(story && story->tile() != nullptr);
    sides_->setEnabled(mend_->isEnabled());
    drop_->setEnabled(story && story->rule() != nullptr &&
                      story->rule()->match < ImportRule::Match::Grey);
    preview_->redraw();
}

} // namespace waysmith::editor
