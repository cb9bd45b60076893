#include "modes/volume/volume_page.hpp"

namespace waysmith::editor {

QString pointText(const Point3& point) {
    QStringList numbers;
    for (const double value : point)
        numbers << QString::number(std::round(value * 100) / 100 + 0.0);
    return numbers.join(", ");
}

} // namespace waysmith::editor
