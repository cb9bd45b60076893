#include "gltf.hpp"

#include <QFileInfo>
#include <QMatrix4x4>
#include <QQuaternion>

#include <tiny_gltf.h>

#include <cmath>
#include <cstring>
#include <numeric>

namespace waysmith::meshes {
namespace {

/// Thrown for a file that contradicts itself, as `at` is for an index that is out of range.
struct Broken {
    std::string cause;
};

template <class Number>
double numberAt(const unsigned char* bytes, bool isNormalised) {
    Number value{};
    std::memcpy(&value, bytes, sizeof value);
    return isNormalised
               ? std::max(static_cast<double>(value) / std::numeric_limits<Number>::max(), -1.0)
               : value;
}

double numberAt(const unsigned char* bytes, int type, bool isNormalised) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return numberAt<std::int8_t>(bytes, isNormalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return numberAt<std::uint8_t>(bytes, isNormalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return numberAt<std::int16_t>(bytes, isNormalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return numberAt<std::uint16_t>(bytes, isNormalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return numberAt<std::uint32_t>(bytes, false);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return numberAt<float>(bytes, false);
    default: throw Broken{"an accessor has an unknown component type"};
    }
}

QMatrix4x4 placingOf(std::span<const double> shift, std::span<const double> turn,
                     std::span<const double> scale) {
    const auto vectorOf = [](std::span<const double> parts) {
        return QVector3D(static_cast<float>(parts[0]), static_cast<float>(parts[1]),
                         static_cast<float>(parts[2]));
    };
    QMatrix4x4 placing;
    if (shift.size() == 3) placing.translate(vectorOf(shift));
    if (turn.size() == 4)
        placing.rotate(QQuaternion(static_cast<float>(turn[3]), vectorOf(turn)).normalized());
    if (scale.size() == 3) placing.scale(vectorOf(scale));
    return placing;
}

QMatrix4x4 placingOf(const tinygltf::Node& node) {
    if (node.matrix.size() != 16) return placingOf(node.translation, node.rotation, node.scale);
    QMatrix4x4 placing;
    std::ranges::transform(node.matrix, placing.data(),
                           [](double value) { return static_cast<float>(value); });
    return placing;
}

class Flattener {
public:
    explicit Flattener(const tinygltf::Model& model) : model_(model) {}

    VolumeScene flatten() && {
        std::vector<std::pair<int, QMatrix4x4>> waiting;
        for (const int root : roots())
            waiting.emplace_back(root, QMatrix4x4());
        for (std::size_t done = 0; done < waiting.size(); ++done) {
            const tinygltf::Node& node = model_.nodes.at(waiting[done].first);
            if (done >= model_.nodes.size()) throw Broken{"a node has two parents"};
            const QMatrix4x4 placing = waiting[done].second * placingOf(node);
            if (node.mesh >= 0) addMesh(node, instancesOf(node, placing));
            for (const int child : node.children)
                waiting.emplace_back(child, placing);
        }
        return std::move(scene_);
    }

private:
    struct Numbers {
        int view = 0;
        std::size_t offset = 0;
        std::size_t count = 0;
        std::size_t width = 1; ///< Numbers in each element.
        int type = 0;
        bool isNormalised = false;
    };

    [[nodiscard]] std::vector<int> roots() const {
        if (!model_.scenes.empty()) return model_.scenes.at(std::max(model_.defaultScene, 0)).nodes;
        std::vector<int> nodes(model_.nodes.size());
        std::iota(nodes.begin(), nodes.end(), 0);
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children)
                nodes.at(child) = -1;
        }
        std::erase(nodes, -1);
        return nodes;
    }

    [[nodiscard]] std::vector<double> read(const Numbers& wanted) const {
        const tinygltf::BufferView& view = model_.bufferViews.at(wanted.view);
        const std::vector<unsigned char>& bytes = model_.buffers.at(view.buffer).data;
        const std::size_t size = std::max(tinygltf::GetComponentSizeInBytes(wanted.type), 1);
        const std::size_t stride = view.byteStride > 0 ? view.byteStride : size * wanted.width;
        if (wanted.count > 0 &&
            (std::max({view.byteOffset, wanted.offset, wanted.count}) > bytes.size() ||
             view.byteOffset + wanted.offset + (wanted.count - 1) * stride + size * wanted.width >
                 bytes.size()))
            throw Broken{"an accessor reaches past the end of its buffer"};
        std::vector<double> numbers(wanted.count * wanted.width);
        for (std::size_t index = 0; index < numbers.size(); ++index)
            numbers[index] =
                numberAt(&bytes[view.byteOffset + wanted.offset + index / wanted.width * stride +
                                index % wanted.width * size],
                         wanted.type, wanted.isNormalised);
        return numbers;
    }

    [[nodiscard]] std::vector<double> numbersOf(int index, std::size_t width) const {
        const tinygltf::Accessor& own = model_.accessors.at(index);
        if (std::cmp_not_equal(tinygltf::GetNumComponentsInType(own.type), width) ||
            own.count > 3 * maxSceneShapes)
            throw Broken{"an accessor has the wrong type, or too many elements"};
        std::vector<double> numbers = own.bufferView >= 0
                                          ? read({own.bufferView, own.byteOffset, own.count, width,
                                                  own.componentType, own.normalized})
                                          : std::vector<double>(own.count * width);
        if (!own.sparse.isSparse) return numbers;
        const auto& [indices, values] = std::tie(own.sparse.indices, own.sparse.values);
        const auto count = static_cast<std::size_t>(own.sparse.count);
        const auto places = read({indices.bufferView, static_cast<std::size_t>(indices.byteOffset),
                                  count, 1, indices.componentType});
        const auto others = read({values.bufferView, static_cast<std::size_t>(values.byteOffset),
                                  count, width, own.componentType, own.normalized});
        for (std::size_t part = 0; part < others.size(); ++part)
            numbers.at(indexFrom(places[part / width]) * width + part % width) = others[part];
        return numbers;
    }

    static std::size_t indexFrom(double number) {
        if (std::isnan(number) || number < 0 || number > 1e10)
            throw Broken{"an index is out of range"};
        return static_cast<std::size_t>(number);
    }

    [[nodiscard]] std::vector<QMatrix4x4> instancesOf(const tinygltf::Node& node,
                                                      const QMatrix4x4& placing) const {
        const auto instancing = node.extensions.find("EXT_mesh_gpu_instancing");
        if (instancing == node.extensions.end() || !instancing->second.Has("attributes"))
            return {placing};
        const tinygltf::Value& attributes = instancing->second.Get("attributes");
        const auto listOf = [&](const std::string& name, std::size_t width) {
            return attributes.Has(name) ? numbersOf(attributes.Get(name).GetNumberAsInt(), width)
                                        : std::vector<double>();
        };
        const std::array lists{listOf("TRANSLATION", 3), listOf("ROTATION", 4), listOf("SCALE", 3)};
        std::vector<QMatrix4x4> instances(
            std::max({lists[0].size() / 3, lists[1].size() / 4, lists[2].size() / 3}));
        for (std::size_t index = 0; index < instances.size(); ++index) {
            const auto partOf = [&](std::span<const double> list, std::size_t width) {
                return (index + 1) * width <= list.size() ? list.subspan(index * width, width)
                                                          : std::span<const double>();
            };
            instances[index] =
                placing * placingOf(partOf(lists[0], 3), partOf(lists[1], 4), partOf(lists[2], 3));
        }
        return instances;
    }

    /// Three for each triangle. Points and lines have none.
    [[nodiscard]] std::vector<double> cornersOf(const tinygltf::Primitive& primitive,
                                                std::size_t vertices) const {
        std::vector<double> order(vertices);
        std::iota(order.begin(), order.end(), 0);
        if (primitive.indices >= 0) order = numbersOf(primitive.indices, 1);
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES) return order;
        std::vector<double> corners;
        for (std::size_t last = 2; last < order.size() && primitive.mode > TINYGLTF_MODE_TRIANGLES;
             ++last)
            corners.insert(corners.end(),
                           {order[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : last - 2],
                            order[last - 1], order[last]});
        return corners;
    }

    void addMesh(const tinygltf::Node& node, std::span<const QMatrix4x4> instances) {
        for (const tinygltf::Primitive& primitive : model_.meshes.at(node.mesh).primitives) {
            if (!primitive.attributes.contains("POSITION")) continue;
            const std::vector<double> positions = numbersOf(primitive.attributes.at("POSITION"), 3);
            const std::vector<double> corners = cornersOf(primitive, positions.size() / 3);
            if (scene_.triangles.size() + corners.size() / 3 * instances.size() > maxSceneShapes)
                throw Broken{"it passes the limit of 20 million triangles"};
            const std::string material =
                primitive.material >= 0 ? model_.materials.at(primitive.material).name : "";
            scene_.parts.push_back(
                {material.empty() ? node.name : material, scene_.triangles.size()});
            for (const QMatrix4x4& placing : instances) {
                for (std::size_t index = 0; index < corners.size() / 3 * 3; ++index) {
                    const auto along = [&](std::size_t axis) {
                        return static_cast<float>(
                            positions.at(3 * indexFrom(corners[index]) + axis));
                    };
                    const QVector3D corner = placing.map(QVector3D(along(0), along(1), along(2)));
                    if (index % 3 == 0) scene_.triangles.emplace_back();
                    scene_.triangles.back()[index % 3] = {corner.x(), corner.y(), corner.z()};
                }
            }
        }
    }

    const tinygltf::Model& model_;
    VolumeScene scene_;
};

/// tinygltf takes a plus in a URI for a space, as only a web form may.
std::string namedFile(const std::string& decoded, void* source) {
    QString path = QString::fromStdString(decoded);
    if (!QFileInfo::exists(path)) {
        const QFileInfo info(path);
        path = info.path() + '/' + info.fileName().replace(' ', '+');
    }
    (*static_cast<const SourceFile* const*>(source))->noteNamedFile(path);
    return path.toStdString();
}

/// A template, since only newer versions of tinygltf ask for a file's size.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks fileCallbacks(const SourceFile** source) {
    Callbacks files{};
    files.FileExists = [](const std::string& path, void* /*source*/) {
        return QFileInfo(QString::fromStdString(path)).isFile();
    };
    files.ExpandFilePath = namedFile;
    files.ReadWholeFile = tinygltf::ReadWholeFile;
    files.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { files.GetFileSizeInBytes; }) {
        files.GetFileSizeInBytes = [](std::size_t* size, std::string* /*cause*/,
                                      const std::string& path, void* /*source*/) {
            *size = static_cast<std::size_t>(QFileInfo(QString::fromStdString(path)).size());
            return true;
        };
    }
    files.user_data = static_cast<void*>(source);
    return files;
}

} // namespace

std::optional<Result<VolumeScene>> readGltf(const SourceFile& file) {
    const SourceFile* source = &file;
    tinygltf::TinyGLTF reader;
    reader.SetImageLoader([](auto... /*image*/) { return true; }, nullptr);
    reader.SetFsCallbacks(fileCallbacks(&source));
    tinygltf::Model model;
    std::string cause;
    std::string warnings;
    const std::string folder = QFileInfo(file.path).absolutePath().toStdString();
    const auto size = static_cast<unsigned>(file.contents.size());
    const bool isRead =
        file.contents.starts_with("glTF")
            ? reader.LoadBinaryFromMemory(
                  &model, &cause, &warnings,
                  reinterpret_cast<const unsigned char*>(file.contents.data()), size, folder)
            : reader.LoadASCIIFromString(&model, &cause, &warnings, file.contents.data(), size,
                                         folder);
    const auto needs = [&](const char* extension) {
        return std::ranges::count(model.extensionsRequired, extension) > 0;
    };
    if (needs("KHR_draco_mesh_compression") || model.asset.version.starts_with('1'))
        return std::nullopt;
    if (needs("EXT_meshopt_compression"))
        cause = "it needs EXT_meshopt_compression; export it without";
    try {
        if (isRead && !needs("EXT_meshopt_compression")) return Flattener(model).flatten();
    } catch (const Broken& broken) {
        cause = broken.cause;
    } catch (const std::out_of_range&) {
        cause = "an index is out of range";
    }
    return Error{"this is not a mesh that can be read: " +
                 QString::fromStdString(cause).simplified().left(300).toStdString()};
}

} // namespace waysmith::meshes
