// The encodings and compressions of a layer's tiles.
#include "element.hpp"
#include "plugin.hpp"

#include <QtEndian>

#include <zlib.h>
#include <zstd.h>

#include <charconv>

namespace waysmith::tiled {
namespace {

/// Both stop one byte past the size that is wanted, however much more there is.
std::optional<std::size_t> inflateInto(QByteArray& packed, QByteArray& bytes) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK) return std::nullopt;
    const bool isRead = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    inflateEnd(&stream);
    return isRead ? std::optional<std::size_t>(stream.total_out) : std::nullopt;
}

std::optional<std::size_t> unzstdInto(const QByteArray& packed, QByteArray& bytes) {
    const std::size_t size =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    return ZSTD_isError(size) == 0 ? std::optional(size) : std::nullopt;
}

std::vector<std::uint32_t> fromBase64(const Element& holder, const QString& compression,
                                      std::size_t count) {
    QByteArray bytes = QByteArray::fromBase64(holder.text);
    if (!compression.isEmpty()) {
        if (compression != "zlib" && compression != "gzip" && compression != "zstd")
            holder.refuse(Plugin::tr("the compression \"%1\" is not zlib, gzip or zstd")
                              .arg(compression.left(24)));
        QByteArray packed = std::exchange(
            bytes, QByteArray(static_cast<qsizetype>(4 * count + 1), Qt::Uninitialized));
        const auto size =
            compression == "zstd" ? unzstdInto(packed, bytes) : inflateInto(packed, bytes);
        if (!size)
            holder.refuse(Plugin::tr("a layer's %1 data is damaged, or holds more than its tiles")
                              .arg(compression));
        if (*size > 4 * count)
            holder.refuse(Plugin::tr("a layer's %1 data holds more than its %2 tiles")
                              .arg(compression)
                              .arg(count));
        bytes.truncate(static_cast<qsizetype>(*size));
    }
    std::vector<std::uint32_t> tiles(bytes.size() / 4);
    if (!tiles.empty())
        qFromLittleEndian<quint32>(bytes.constData(), std::ssize(tiles), tiles.data());
    return tiles;
}

std::vector<std::uint32_t> fromCsv(const Element& holder) {
    std::vector<std::uint32_t> tiles;
    const char* end = holder.text.cend();
    for (const char* at = holder.text.cbegin(); at != end;) {
        if (*at == ',' || *at == ';' || static_cast<unsigned char>(*at) <= ' ') {
            ++at;
            continue;
        }
        const auto [next, fault] = std::from_chars(at, end, tiles.emplace_back());
        if (fault != std::errc()) {
            const int line =
                holder.line + static_cast<int>(std::count(holder.text.cbegin(), at, '\n'));
            Element{.line = line}.refuse(
                Plugin::tr("tile %1 of a layer is not a tile's id").arg(tiles.size() - 1));
        }
        at = next;
    }
    return tiles;
}

} // namespace

std::vector<std::uint32_t> decodeTiles(const Element& holder, const Element& data,
                                       std::size_t count) {
    const QString encoding = data["encoding"].toLower();
    if (!encoding.isEmpty() && encoding != "base64" && encoding != "csv")
        data.refuse(Plugin::tr("the encoding \"%1\" is not csv or base64").arg(encoding.left(24)));
    std::vector<std::uint32_t> tiles = holder.tiles;
    if (tiles.empty())
        tiles = encoding == "base64" ? fromBase64(holder, data["compression"].toLower(), count)
                                     : fromCsv(holder);
    if (tiles.size() != count)
        holder.refuse(Plugin::tr("a layer has %1 tiles where its size needs %2")
                          .arg(tiles.size())
                          .arg(count));
    return tiles;
}

} // namespace waysmith::tiled
