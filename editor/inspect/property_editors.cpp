#include "inspect/property_editors.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QWheelEvent>

namespace waysmith::editor {
namespace {

/// Shows no needless zeros, and lets the wheel scroll the form unless it has the focus.
class NumberBox final : public QDoubleSpinBox {
public:
    [[nodiscard]] QString textFromValue(double value) const override {
        return costText(value, decimals()).remove(locale().groupSeparator());
    }
    [[nodiscard]] QSize minimumSizeHint() const override {
        return {fontMetrics().horizontalAdvance(sample) + (buttonSymbols() == NoButtons ? 12 : 22),
                QDoubleSpinBox::minimumSizeHint().height()};
    }
    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }

    void showValue(double number) {
        const QSignalBlocker quiet(this);
        if (value() != number) setValue(number);
    }

    QString sample = "00.00"; ///< It is at least wide enough for this.

protected:
    void wheelEvent(QWheelEvent* event) override {
        event->ignore();
        if (hasFocus()) QDoubleSpinBox::wheelEvent(event);
    }
};

QString maskText(LayerMask mask) {
    if (mask == LayerMask::All) return PropertyWords::tr("all");
    QStringList runs;
    for (int first = 0; first <= lastLayer; ++first) {
        if (!holdsLayer(mask, first)) continue;
        int last = first;
        while (last < lastLayer && holdsLayer(mask, last + 1))
            ++last;
        runs << (last == first ? QString::number(first) : QString("%1-%2").arg(first).arg(last));
        first = last;
    }
    return runs.join(", ");
}

std::optional<LayerMask> maskFrom(const QString& text) {
    if (text.compare(PropertyWords::tr("all"), Qt::CaseInsensitive) == 0) return LayerMask::All;
    std::uint32_t bits = 0;
    for (const QString& run : text.split(QRegularExpression("[,; ]"), Qt::SkipEmptyParts)) {
        const auto match = QRegularExpression(R"(^(\d\d?)(?:-(\d\d?))?$)").match(run);
        const int first = match.captured(1).toInt();
        const int last = match.captured(match.lastCapturedIndex()).toInt();
        if (!match.hasMatch() || last < first || last > lastLayer) return std::nullopt;
        for (int layer = first; layer <= last; ++layer)
            bits |= 1U << static_cast<unsigned>(layer);
    }
    return LayerMask{bits};
}

std::pair<Cell, int> splitByFloor(const Grid& grid, Cell cell) {
    return {grid.onFloor(cell, 0), grid.floorOf(cell)};
}

std::pair<Point, int> splitByFloor(const Grid& grid, Point at) {
    return {grid.pointOnFloor(at, 0), grid.floorAt(at)};
}

/// On a flat map, the level's own rules refuse a place that is off it.
std::optional<Cell> joinWithFloor(const Grid& grid, Cell own, int floor) {
    return grid.hasFloors() ? grid.cellOn(own, floor) : own;
}

std::optional<Point> joinWithFloor(const Grid& grid, Point own, int floor) {
    if (!joinWithFloor(grid, grid.cellAt(own), floor)) return std::nullopt;
    return grid.movedBetween(own, 0, floor);
}

/// The first of each name, with its label for a name.
std::vector<LevelObject> areasByName(const Level& level) {
    std::vector<LevelObject> areas;
    std::set<std::string> names;
    for (const LevelObject& object : level.objects) {
        if (object.as<Area>() != nullptr && names.insert(labelOf(object)).second)
            areas.push_back({.name = labelOf(object)});
    }
    return areas;
}

struct EditorMaker {
    const Property& property;
    const PropertyWords& words;
    const std::function<void()>& onEdit;

    /// `show(value, level)` and `store(value)` get the property's own value.
    template <class Value, class Show, class Store>
    static PropertyEditor editor(QWidget* widget, const Show& show, const Store& store) {
        return {widget,
                [show](const Property& shown, const Level& level) {
                    show(*std::get<Value*>(shown.value), level);
                },
                [store](const Property& target) {
                    if constexpr (std::is_void_v<std::invoke_result_t<Store, Value&>>) {
                        store(*std::get<Value*>(target.value));
                        return QString();
                    } else {
                        return store(*std::get<Value*>(target.value));
                    }
                }};
    }

    [[nodiscard]] NumberBox* numberBox(double lowest, double highest, int decimals) const {
        auto* box = new NumberBox;
        box->setDecimals(decimals);
        box->setRange(lowest, highest);
        box->setSuffix(words.suffix);
        box->setKeyboardTracking(false);
        box->setFocusPolicy(Qt::StrongFocus);
        if (decimals > 0) box->setSingleStep(highest <= 10 ? 0.05 : 0.5);
        if (words.suffix.startsWith(QChar(u'°'))) box->setSingleStep(decimals > 2 ? 0.001 : 5);
        QObject::connect(box, &QDoubleSpinBox::valueChanged, box, onEdit);
        return box;
    }

    template <class Value, class Text, class Parse>
    [[nodiscard]] PropertyEditor typed(const QString& whenEmpty, Text text, Parse parse) const {
        auto* line = new QLineEdit;
        line->setPlaceholderText(whenEmpty);
        QObject::connect(line, &QLineEdit::editingFinished, line, [line, edited = onEdit] {
            if (!line->isModified()) return;
            line->setModified(false);
            edited();
        });
        return editor<Value>(
            line,
            [line, text](const Value& value, const Level& /*level*/) {
                if (line->text() != text(value)) line->setText(text(value));
            },
            [line, parse](Value& value) { return parse(line->text().trimmed(), value); });
    }

    [[nodiscard]] QComboBox* choiceBox() const {
        QComboBox* box = narrowBox();
        QObject::connect(box, &QComboBox::activated, box, onEdit);
        return box;
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    PropertyEditor operator()(Number* /*type*/) const {
        NumberBox* box = numberBox(property.lowest, property.highest,
                                   std::is_integral_v<Number> ? 0 : words.decimals);
        box->setSpecialValueText(words.lowest);
        return editor<Number>(
            box, [box](Number value, const Level& /*level*/) { box->showValue(value); },
            [box](Number& value) { value = static_cast<Number>(box->value()); });
    }

    template <class Place>
        requires std::is_same_v<Place, Point> || std::is_same_v<Place, Cell>
    PropertyEditor operator()(Place* /*type*/) const {
        using Number = decltype(Place::x);
        const int decimals = std::is_integral_v<Number> ? 0 : 2;
        const std::array boxes{numberBox(0, maxGridSide, decimals),
                               numberBox(0, maxGridSide, decimals), numberBox(0, maxFloors, 0)};
        boxes[0]->setAccessibleName(PropertyWords::tr("%1 x").arg(words.label));
        boxes[1]->setAccessibleName(PropertyWords::tr("%1 y").arg(words.label));
        boxes[2]->setAccessibleName(PropertyWords::tr("%1 floor").arg(words.label));
        boxes[2]->setToolTip(PropertyWords::tr("The floor"));
        boxes[2]->sample = "00";
        auto* pair = new QWidget;
        auto* row = new QHBoxLayout(pair);
        row->setContentsMargins({});
        row->setSpacing(2);
        for (NumberBox* box : boxes)
            row->addWidget(box, box == boxes[2] ? 0 : 1);
        const auto grid = std::make_shared<Grid>();
        return editor<Place>(
            pair,
            [boxes, grid](Place place, const Level& level) {
                *grid = level.grid;
                const auto [own, floor] = splitByFloor(*grid, place);
                boxes[0]->showValue(own.x);
                boxes[1]->showValue(own.y);
                const QSignalBlocker quiet(boxes[2]);
                boxes[2]->setMaximum(grid->floors.count - 1);
                boxes[2]->showValue(floor);
                boxes[2]->setVisible(grid->hasFloors());
                // Three boxes with arrows are wider than the Inspector.
                for (NumberBox* box : boxes)
                    box->setButtonSymbols(grid->hasFloors() ? NumberBox::NoButtons
                                                            : NumberBox::UpDownArrows);
            },
            [boxes, grid](Place& place) {
                const Place own{static_cast<Number>(boxes[0]->value()),
                                static_cast<Number>(boxes[1]->value())};
                const auto moved = joinWithFloor(*grid, own, static_cast<int>(boxes[2]->value()));
                place = moved.value_or(place);
                return moved ? QString() : PropertyWords::tr("that place is off the map");
            });
    }

    PropertyEditor operator()(Point3* /*type*/) const {
        auto* triple = new QWidget;
        auto* row = new QHBoxLayout(triple);
        row->setContentsMargins({});
        row->setSpacing(2);
        std::array<NumberBox*, 3> boxes{};
        for (int axis = 0; axis < 3; ++axis) {
            boxes[axis] = numberBox(property.lowest, property.highest, 2);
            boxes[axis]->setAccessibleName(words.label + ' ' + QChar('x' + axis));
            row->addWidget(boxes[axis]);
        }
        return editor<Point3>(
            triple,
            [boxes](const Point3& point, const Level& /*level*/) {
                for (int axis = 0; axis < 3; ++axis)
                    boxes[axis]->showValue(point[axis]);
            },
            [boxes](Point3& point) {
                point = {boxes[0]->value(), boxes[1]->value(), boxes[2]->value()};
            });
    }

    PropertyEditor operator()(bool* /*type*/) const {
        auto* box = new QCheckBox;
        QObject::connect(box, &QCheckBox::clicked, box, onEdit);
        return editor<bool>(
            box, [box](bool on, const Level& /*level*/) { box->setChecked(on); },
            [box](bool& on) { on = box->isChecked(); });
    }

    PropertyEditor operator()(std::optional<double>* /*type*/) const {
        const QString usual = property.key == "height" ? PropertyWords::tr("no top")
                                                       : PropertyWords::tr("as it arrives");
        return typed<std::optional<double>>(
            words.lowest.isEmpty() ? usual : words.lowest,
            [](std::optional<double> value) { return value ? costText(*value) : QString(); },
            [](const QString& text, std::optional<double>& value) {
                bool isNumber = false;
                double number = text.toDouble(&isNumber);
                if (!isNumber) number = QLocale().toDouble(text, &isNumber);
                if (!isNumber && !text.isEmpty())
                    return PropertyWords::tr("type a number, or nothing");
                value = isNumber ? std::optional(number) : std::nullopt;
                return QString();
            });
    }

    PropertyEditor operator()(std::vector<std::string>* /*type*/) const {
        using Names = std::vector<std::string>;
        return typed<Names>(
            PropertyWords::tr("none"),
            [](const Names& names) { return QString::fromStdString(joined(names, ", ")); },
            [](const QString& text, Names& names) {
                names.clear();
                for (const QString& name : text.split(',')) {
                    if (!name.trimmed().isEmpty()) names.push_back(name.trimmed().toStdString());
                }
                return QString();
            });
    }

    PropertyEditor operator()(LayerMask* /*type*/) const {
        return typed<LayerMask>(
            PropertyWords::tr("none"), maskText, [](const QString& text, LayerMask& mask) {
                const auto layers = maskFrom(text);
                mask = layers.value_or(mask);
                return layers
                           ? QString()
                           : PropertyWords::tr("type all, or layers from 0 to 31 such as 1, 4-6");
            });
    }

    PropertyEditor operator()(std::byte* /*type*/) const {
        QComboBox* box = choiceBox();
        box->addItems(words.choices);
        return editor<std::byte>(
            box,
            [box](std::byte choice, const Level& /*level*/) {
                box->setCurrentIndex(static_cast<int>(choice));
            },
            [box](std::byte& choice) { choice = static_cast<std::byte>(box->currentIndex()); });
    }

    /// Of the names in one of the level's lists, or in one that a function makes from the level.
    template <class List>
    [[nodiscard]] PropertyEditor nameChoice(List list) const {
        QComboBox* box = choiceBox();
        return editor<std::string>(
            box,
            [box, list, isRequired = property.isRequired](const std::string& chosen,
                                                          const Level& level) {
                box->clear();
                if (!isRequired) box->addItem(PropertyWords::tr("none"), QString());
                for (const auto& entry : std::invoke(list, level))
                    box->addItem(QString::fromStdString(entry.name),
                                 QString::fromStdString(entry.name));
                const QString name = QString::fromStdString(chosen);
                const auto find = [&] {
                    return box->findData(name, Qt::UserRole, Qt::MatchFixedString);
                };
                if (find() < 0) box->addItem(PropertyWords::tr("%1 (missing)").arg(name), name);
                box->setCurrentIndex(find());
            },
            [box](std::string& name) { name = box->currentData().toString().toStdString(); });
    }

    PropertyEditor operator()(std::string* /*type*/) const {
        if (property.key == "table") return nameChoice(&Level::tables);
        if (property.key == "guardType") return nameChoice(&Level::guardTypes);
        if (property.key == "area") return nameChoice(&areasByName);
        if (property.key == "from" || property.key == "to" || property.key == "marker")
            return nameChoice(&Level::markers);
        if (property.key != "profile") {
            return typed<std::string>(
                property.key == "team" ? PropertyWords::tr("any") : words.lowest,
                &QString::fromStdString,
                [](const QString& text, std::string& value) { value = text.toStdString(); });
        }
        QComboBox* box = choiceBox();
        return editor<std::string>(
            box,
            [box](const std::string& chosen, const Level& level) {
                box->clear();
                for (const std::string& name : level.profileNames())
                    box->addItem(QString::fromStdString(name));
                box->setCurrentIndex(std::max(box->findText(QString::fromStdString(chosen)), 0));
            },
            [box](std::string& name) {
                name = box->currentIndex() > 0 ? box->currentText().toStdString() : "";
            });
    }

    PropertyEditor operator()(ObjectId* /*type*/) const {
        QComboBox* box = choiceBox();
        return editor<ObjectId>(
            box,
            [box, wantsDoor = property.key == "door"](ObjectId chosen, const Level& level) {
                box->clear();
                for (const LevelObject& object : level.objects) {
                    if (wantsDoor ? object.as<Door>() == nullptr : object.as<Unit>() == nullptr)
                        continue;
                    box->addItem(QString::fromStdString(labelOf(object)),
                                 static_cast<uint>(object.id));
                }
                box->setCurrentIndex(box->findData(static_cast<uint>(chosen)));
            },
            [box](ObjectId& id) { id = ObjectId{box->currentData().toUInt()}; });
    }
};

} // namespace

PropertyEditor PropertyEditor::of(const Property& property, const PropertyWords& words,
                                  const std::function<void()>& onEdit) {
    PropertyEditor editor = std::visit(EditorMaker{property, words, onEdit}, property.value);
    editor.widget->setAccessibleName(words.label);
    editor.widget->setToolTip(words.help);
    return editor;
}

} // namespace waysmith::editor
