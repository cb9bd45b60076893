// Meshes, read by Assimp, and glTF by tinygltf.
#include <waysmith/plugin/map_art.hpp>
#include <waysmith/plugin/scene_format.hpp>

#include <QObject>
#include <QStringDecoder>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <span>

namespace waysmith::meshes {
namespace {

/// The material's name, or the object's where the material has none of its own.
std::string partName(const aiScene& source, const aiNode& node, const aiMesh& mesh) {
    const std::string material = source.mMaterials[mesh.mMaterialIndex]->GetName().C_Str();
    return material.empty() || material == AI_DEFAULT_MATERIAL_NAME ? node.mName.C_Str() : material;
}

void addMesh(const aiMesh& mesh, const aiMatrix4x4& placing, VolumeScene& scene) {
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        Triangle& triangle = scene.triangles.emplace_back();
        for (int corner = 0; corner < 3; ++corner) {
            // Multiplying would spread one bad coordinate to all three.
            const aiVector3D& own = mesh.mVertices[face.mIndices[corner]];
            const aiVector3D vertex = placing == aiMatrix4x4() ? own : placing * own;
            triangle[corner] = {vertex.x, vertex.y, vertex.z};
        }
    }
}

/// To metres with y up, from the unit and the axes that an FBX file states.
aiMatrix4x4 placingOfFbx(const aiScene& source) {
    aiMatrix4x4 placing;
    if (source.mMetaData == nullptr) return placing;
    const aiMetadata& settings = *source.mMetaData;
    float centimetres = 1;
    if (double exact = 1;
        !settings.Get("UnitScaleFactor", centimetres) && settings.Get("UnitScaleFactor", exact))
        centimetres = static_cast<float>(exact);
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    for (unsigned row = 0; row < names.size(); ++row) {
        auto axis = static_cast<std::int32_t>(row);
        std::int32_t sign = 1;
        settings.Get(names.at(row), axis);
        settings.Get(names.at(row) + "Sign", sign);
        placing[row][row] = 0;
        placing[row][std::clamp(axis, 0, 2)] =
            (sign < 0 ? -1.0F : 1.0F) * (centimetres > 0 ? centimetres : 1) / 100;
    }
    return placing;
}

Result<VolumeScene> flattened(const aiScene& source, const aiMatrix4x4& root) {
    VolumeScene scene;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> waiting{{source.mRootNode, root}};
    for (std::size_t done = 0; done < waiting.size(); ++done) {
        const auto [node, placing] = waiting[done];
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            const aiMesh& mesh = *source.mMeshes[index];
            if (scene.triangles.size() + mesh.mNumFaces > maxSceneShapes)
                return Error{"the mesh passes the limit of 20 million triangles"};
            scene.parts.push_back({partName(source, *node, mesh), scene.triangles.size()});
            addMesh(mesh, placing, scene);
        }
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            waiting.emplace_back(child, placing * child->mTransformation);
    }
    return scene;
}

/// Tells the host of the buffers and material files that Assimp opens.
class NotingFiles final : public Assimp::DefaultIOSystem {
public:
    explicit NotingFiles(const SourceFile& file) : file_(file) {}

    Assimp::IOStream* Open(const char* path, const char* mode) override {
        file_.noteNamedFile(QString::fromUtf8(path));
        return DefaultIOSystem::Open(path, mode);
    }

private:
    const SourceFile& file_;
};

void noteTextures(const aiScene& source, const SourceFile& file) {
    for (const aiMaterial* material : std::span(source.mMaterials, source.mNumMaterials)) {
        for (const aiMaterialProperty* own :
             std::span(material->mProperties, material->mNumProperties)) {
            aiString path;
            if (own->mKey == aiString(_AI_MATKEY_TEXTURE_BASE) &&
                material->Get(own->mKey.C_Str(), own->mSemantic, own->mIndex, path) == AI_SUCCESS)
                file.noteNamedFile(pathBeside(file.path, QString::fromUtf8(path.C_Str())));
        }
    }
}

} // namespace

class Plugin final : public QObject, public SceneFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_SCENE_FORMAT_IID)
    Q_INTERFACES(waysmith::SceneFormat)

public:
    [[nodiscard]] FormatInfo sceneFormatInfo() const override {
        return {.name = tr("Mesh"),
                .extensions = {"obj", "gltf", "glb", "fbx", "stl", "ply"},
                .isText = false};
    }

    [[nodiscard]] Result<VolumeScene> readScene(const SourceFile& file) const override {
        constexpr unsigned steps = aiProcess_Triangulate | aiProcess_ValidateDataStructure;
        if (QByteArrayView(file.contents).trimmed().isEmpty())
            return Error{tr("the file is empty").toStdString()};
        const QByteArray extension = file.path.section('.', -1).toLower().toUtf8();
        const auto marked = QStringConverter::encodingForData(file.contents);
        if (extension == "gltf" || extension == "glb") {
            if (auto scene = readGltf(file)) return *std::move(scene);
        }
        Assimp::Importer importer;
        importer.SetIOHandler(new NotingFiles(file)); // The importer owns it.
        const aiScene* source = nullptr;
        if (extension == "obj" || (marked && extension != "gltf")) {
            // Assimp does not see through a byte order mark or a lone CR.
            QString text = QStringDecoder(marked.value_or(QStringConverter::Utf8))(file.contents);
            const QByteArray clean =
                text.replace("\r\n", "\n").replace('\r', '\n').toUtf8() + QByteArray(16, '\n');
            source =
                importer.ReadFileFromMemory(clean.data(), clean.size(), steps, extension.data());
        } else {
            source = importer.ReadFile(file.path.toStdString(), steps);
        }
        if (source != nullptr) noteTextures(*source, file);
        if (source != nullptr && source->mRootNode != nullptr) {
            if (extension != "fbx") return flattened(*source, source->mRootNode->mTransformation);
            // Newer versions of Assimp convert an FBX file at its root, so that is never used.
            const bool converts = file.options.value("fileUnits", true).toBool();
            return flattened(*source, converts ? placingOfFbx(*source) : aiMatrix4x4());
        }
        const QString cause = QString::fromUtf8(importer.GetErrorString()).simplified().left(300);
        return Error{tr("this is not a mesh that can be read: %1").arg(cause).toStdString()};
    }
};

} // namespace waysmith::meshes

#include "gltf.hpp"
#include "plugin.moc"
