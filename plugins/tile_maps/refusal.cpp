#include "tile_maps/refusal.hpp"

#include <QCoreApplication>

namespace waysmith::tile_maps {

QJsonDocument parseJson(std::string_view text) {
    QJsonParseError fault{};
    QJsonDocument json =
        QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &fault);
    if (json.isNull())
        refuse(QCoreApplication::translate("TileMaps", "this is not valid JSON: %1")
                   .arg(fault.errorString()),
               1 + static_cast<int>(std::ranges::count(text.substr(0, fault.offset), '\n')));
    return json;
}

} // namespace waysmith::tile_maps
