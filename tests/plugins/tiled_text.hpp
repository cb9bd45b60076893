// Small Tiled maps as text, with tiles of 16 pixels.
#pragma once

#include <QStringList>

namespace waysmith::test {

/// Each is "name=value".
inline QString tmxProperties(const QStringList& all) {
    QString text;
    for (const QString& property : all)
        text += QString(R"(<property name="%1" value="%2"/>)")
                    .arg(property.section('=', 0, 0), property.section('=', 1));
    return "<properties>" + text + "</properties>";
}

inline QString tmxLayer(const QString& name, const QString& tiles, const QString& inner = {},
                        const QString& attributes = {}) {
    return QString(R"(<layer name="%1" %2>%3<data encoding="csv">%4</data></layer>)")
        .arg(name, attributes, inner, tiles);
}

inline QString tmxObjects(const QString& name, const QString& objects) {
    return QString(R"(<objectgroup name="%1">%2</objectgroup>)").arg(name, objects);
}

/// What each of its tiles holds, from global id 1 up.
inline QString tmxTileset(const QStringList& tiles, const QString& inner = {}) {
    QString text = R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">)" + inner;
    for (int id = 0; id < tiles.size(); ++id)
        text += QString(R"(<tile id="%1">%2</tile>)").arg(id).arg(tiles[id]);
    return text + "</tileset>";
}

inline QString tmxBox(double x, double y, double width, double height, const QString& inner = {},
                      const QString& attributes = {}) {
    return QString(R"(<object x="%1" y="%2" width="%3" height="%4" %5>%6</object>)")
        .arg(x)
        .arg(y)
        .arg(width)
        .arg(height)
        .arg(attributes, inner);
}

inline QString tmxMap(int width, int height, const QString& inner,
                      const QString& attributes = R"(tilewidth="16" tileheight="16")") {
    return QString(R"(<map width="%1" height="%2" %3>%4</map>)")
        .arg(width)
        .arg(height)
        .arg(attributes, inner);
}

} // namespace waysmith::test
