#include "modes/volume/scene_surface.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QWidget>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QViewport>

#include <map>

namespace waysmith::editor {
namespace {

using Qt3DCore::QAttribute;
using Qt3DRender::QParameter;

constexpr const char* vertexShader = R"(#version 330 core
in vec3 corner;
in vec3 offset;
in vec3 scale;
in vec4 colour;
uniform mat4 toClip;
uniform float lit;
out vec3 place;
flat out vec4 tint;
void main() {
    place = offset + scale * corner;
    tint = colour;
    gl_Position = toClip * vec4(place, 1.0);
    // Lines win against the faces that they lie on.
    gl_Position.z -= (1.0 - lit) * 0.00002 * gl_Position.w;
})";

constexpr const char* fragmentShader = R"(#version 330 core
in vec3 place;
flat in vec4 tint;
uniform vec3 light;
uniform vec4 plane;
uniform float lit;
uniform float cut;
out vec4 fragment;
void main() {
    vec3 normal = cross(dFdx(place), dFdy(place));
    float facing = abs(dot(normal, light)) / max(length(normal), 1e-30);
    if (cut * dot(plane, vec4(place, 1.0)) > 0.0) discard;
    fragment = vec4(tint.rgb * mix(1.0, 0.45 + 0.55 * facing, lit), tint.a);
})";

/// Qt3D crashes where it cannot get a context, so one is tried first.
bool hasOpenGl() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext context;
    context.setFormat(format);
    if (!context.create()) return false;
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    return context.makeCurrent(&surface) && !context.isOpenGLES() &&
           context.format().version() >= std::pair(3, 3);
}

template <class Item>
QByteArray bytesOfAll(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()),
            static_cast<qsizetype>(items.size() * sizeof(Item))};
}

/// The nodes of one batch.
class BatchEntity {
public:
    BatchEntity(Qt3DCore::QEntity* root, Qt3DRender::QEffect* effect)
        : entity_(new Qt3DCore::QEntity(root)) {
        auto* geometry = new Qt3DCore::QGeometry(renderer_);
        corners_ = new QAttribute(vertexBuffer_, "corner", QAttribute::Float, 3, 0);
        geometry->addAttribute(corners_);
        for (const auto& [name, size, place] :
             {std::tuple{"offset", 3U, offsetof(Instance, offset)},
              {"scale", 3U, offsetof(Instance, scale)},
              {"colour", 4U, offsetof(Instance, colour)}}) {
            auto* attribute = new QAttribute(instanceBuffer_, name, QAttribute::Float, size, 1,
                                             static_cast<uint>(place), sizeof(Instance));
            attribute->setDivisor(1);
            geometry->addAttribute(attribute);
        }
        renderer_->setGeometry(geometry);
        auto* material = new Qt3DRender::QMaterial;
        material->setEffect(effect);
        material->addParameter(lit_);
        material->addParameter(cut_);
        entity_->addComponent(material);
        entity_->addComponent(renderer_);
    }

    void show(const Batch& batch, Qt3DRender::QLayer* layer) {
        using Renderer = Qt3DRender::QGeometryRenderer;
        entity_->setEnabled(batch.vertices && !batch.vertices->empty() && !batch.instances.empty());
        if (!entity_->isEnabled()) return;
        if (std::exchange(vertices_, batch.vertices) != batch.vertices)
            vertexBuffer_->setData(bytesOfAll(*vertices_));
        instanceBuffer_->setData(bytesOfAll(batch.instances));
        corners_->setCount(static_cast<uint>(vertices_->size()));
        renderer_->setVertexCount(static_cast<int>(vertices_->size()));
        renderer_->setInstanceCount(static_cast<int>(batch.instances.size()));
        const bool areLines = batch.primitive == Batch::Primitive::Lines;
        renderer_->setPrimitiveType(areLines ? Renderer::Lines : Renderer::Triangles);
        lit_->setValue(areLines ? 0.0F : 1.0F);
        cut_->setValue(batch.isCut ? 1.0F : 0.0F);
        if (layer_ == layer) return;
        if (layer_ != nullptr) entity_->removeComponent(layer_);
        entity_->addComponent(layer_ = layer);
    }

private:
    Qt3DCore::QEntity* entity_;
    Qt3DRender::QGeometryRenderer* renderer_ = new Qt3DRender::QGeometryRenderer;
    Qt3DCore::QBuffer* vertexBuffer_ = new Qt3DCore::QBuffer(renderer_);
    Qt3DCore::QBuffer* instanceBuffer_ = new Qt3DCore::QBuffer(renderer_);
    QAttribute* corners_;
    QParameter* lit_ = new QParameter("lit", 1.0F);
    QParameter* cut_ = new QParameter("cut", 0.0F);
    Qt3DRender::QLayer* layer_ = nullptr;
    Vertices vertices_;
};

class Qt3dSurface final : public SceneSurface {
public:
    Qt3dSurface() {
        auto* window = new Qt3DExtras::Qt3DWindow;
        // Multisampling makes software OpenGL three times slower.
        QSurfaceFormat format = window->format();
        format.setSamples(0);
        window->setFormat(format);
        QSurfaceFormat::setDefaultFormat(format);
        window->setFlags(window->flags() | Qt::WindowTransparentForInput |
                         Qt::WindowDoesNotAcceptFocus);
        window->renderSettings()->setRenderPolicy(Qt3DRender::QRenderSettings::OnDemand);
        window->setActiveFrameGraph(makeFrameGraph(window));
        makeEffect();
        window->setRootEntity(root_);
        container_ = QWidget::createWindowContainer(window);
        container_->setFocusPolicy(Qt::NoFocus);
        container_->setAttribute(Qt::WA_TransparentForMouseEvents);
    }

    [[nodiscard]] QWidget* widget() override { return container_; }

    void setBatch(int number, Batch batch) override {
        batches_.try_emplace(number, root_, effect_)
            .first->second.show(batch, layers_.at(static_cast<std::size_t>(batch.pass)));
    }

    void setViewpoint(const SceneViewpoint& viewpoint) override {
        toClip_->setValue(viewpoint.toClip);
        light_->setValue(viewpoint.light);
        QVector4D plane;
        if (viewpoint.slice) {
            plane[viewpoint.slice->axis] = 1;
            plane.setW(static_cast<float>(-viewpoint.slice->place));
        }
        plane_->setValue(plane);
    }

private:
    /// It has no frustum culling, which would judge a batch by one instance.
    Qt3DRender::QFrameGraphNode* makeFrameGraph(QWindow* window) {
        using namespace Qt3DRender;
        auto* selector = new QRenderSurfaceSelector;
        selector->setSurface(window);
        auto* viewport = new QViewport(selector);
        for (const Batch::Pass pass :
             {Batch::Pass::Solid, Batch::Pass::Glass, Batch::Pass::Front}) {
            auto* clear = new QClearBuffers(viewport);
            clear->setClearColor(sceneBackground);
            constexpr std::array cleared{QClearBuffers::ColorDepthBuffer, QClearBuffers::None,
                                         QClearBuffers::DepthBuffer};
            clear->setBuffers(cleared.at(static_cast<std::size_t>(pass)));
            auto* filter = new QLayerFilter(clear);
            filter->addLayer(layers_.at(static_cast<std::size_t>(pass)) = new QLayer(root_));
            auto* states = new QRenderStateSet(filter);
            auto* culling = new QCullFace;
            culling->setMode(QCullFace::NoCulling);
            states->addRenderState(culling);
            auto* depth = new QDepthTest;
            depth->setDepthFunction(QDepthTest::LessOrEqual);
            states->addRenderState(depth);
            if (pass != Batch::Pass::Glass) continue;
            auto* blending = new QBlendEquationArguments;
            blending->setSourceRgb(QBlendEquationArguments::SourceAlpha);
            blending->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
            blending->setSourceAlpha(QBlendEquationArguments::Zero);
            blending->setDestinationAlpha(QBlendEquationArguments::One);
            states->addRenderState(blending);
            states->addRenderState(new QNoDepthMask);
        }
        return selector;
    }

    void makeEffect() {
        using namespace Qt3DRender;
        auto* program = new QShaderProgram;
        program->setVertexShaderCode(vertexShader);
        program->setFragmentShaderCode(fragmentShader);
        auto* pass = new QRenderPass;
        pass->setShaderProgram(program);
        auto* technique = new QTechnique;
        technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
        technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
        technique->graphicsApiFilter()->setMajorVersion(3);
        technique->graphicsApiFilter()->setMinorVersion(3);
        technique->addRenderPass(pass);
        effect_->addTechnique(technique);
        for (QParameter* parameter : {toClip_, light_, plane_})
            effect_->addParameter(parameter);
    }

    Qt3DCore::QEntity* root_ = new Qt3DCore::QEntity;
    Qt3DRender::QEffect* effect_ = new Qt3DRender::QEffect(root_);
    QParameter* toClip_ = new QParameter("toClip", QMatrix4x4());
    QParameter* light_ = new QParameter("light", QVector3D());
    QParameter* plane_ = new QParameter("plane", QVector4D());
    std::array<Qt3DRender::QLayer*, 3> layers_{};
    std::map<int, BatchEntity> batches_;
    QWidget* container_;
};

} // namespace

std::unique_ptr<SceneSurface> makeQt3dSurface() {
    if (!hasOpenGl()) return nullptr;
    // The shaders are plain GLSL, which Qt3D's default renderer does not take.
    if (qEnvironmentVariableIsEmpty("QT3D_RENDERER")) qputenv("QT3D_RENDERER", "opengl");
    return std::make_unique<Qt3dSurface>();
}

} // namespace waysmith::editor
