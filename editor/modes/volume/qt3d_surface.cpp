#include "modes/volume/scene_shaders.hpp"
#include "modes/volume/scene_surface.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QPainter>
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
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

#include <map>

namespace waysmith::editor {
namespace {

using Qt3DCore::QAttribute;
using Qt3DRender::QParameter;

constexpr int shadowSide = 1024; // Software OpenGL fills it for every frame.

/// The first four are in the order of `Batch::Primitive`.
enum class Program : std::uint8_t { Triangles, Boxes, Lines, Strokes, Sprites };
constexpr std::array programNames{"TRIANGLES", "BOXES", "LINES", "STROKES", "SPRITES"};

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

const Vertices& unitSquare() {
    static const Vertices square = std::make_shared<const std::vector<Vertex>>(
        std::vector<Vertex>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    return square;
}

Qt3DRender::QFilterKey* passKey(bool isForShadow) {
    auto* key = new Qt3DRender::QFilterKey;
    key->setName("shadow");
    key->setValue(isForShadow);
    return key;
}

/// The nodes of one batch.
class BatchEntity {
public:
    BatchEntity(Qt3DCore::QEntity* root, Qt3DRender::QEffect* effect, bool hasColours)
        : entity_(new Qt3DCore::QEntity(root)) {
        auto* geometry = new Qt3DCore::QGeometry(renderer_);
        corners_ = new QAttribute(vertexBuffer_, "corner", QAttribute::Float, 3, 0);
        geometry->addAttribute(corners_);
        geometry->setBoundingVolumePositionAttribute(corners_);
        if (hasColours)
            geometry->addAttribute(
                new QAttribute(colourBuffer_, "paint", QAttribute::UnsignedByte, 4, 1));
        for (const auto& [name, size, place] :
             {std::tuple{"offset", 3U, offsetof(Instance, offset)},
              {"scale", 3U, offsetof(Instance, scale)},
              {"colour", 4U, offsetof(Instance, colour)},
              {"width", 1U, offsetof(Instance, width)}}) {
            auto* attribute = new QAttribute(instanceBuffer_, name, QAttribute::Float, size, 1,
                                             static_cast<uint>(place), sizeof(Instance));
            attribute->setDivisor(1);
            geometry->addAttribute(attribute);
        }
        renderer_->setGeometry(geometry);
        auto* material = new Qt3DRender::QMaterial;
        material->setEffect(effect);
        material->addParameter(new QParameter("isPainted", hasColours ? 1.0F : 0.0F));
        material->addParameter(cut_);
        entity_->addComponent(material);
        entity_->addComponent(renderer_);
    }

    void hide() { entity_->setEnabled(false); }

    void show(const Batch& batch, Qt3DRender::QLayer* layer) {
        using Renderer = Qt3DRender::QGeometryRenderer;
        entity_->setEnabled(true);
        if (std::exchange(vertices_, batch.vertices) != batch.vertices) {
            vertexBuffer_->setData(bytesOfAll(*vertices_));
            if (batch.colours) colourBuffer_->setData(bytesOfAll(*batch.colours));
        }
        instanceBuffer_->setData(bytesOfAll(batch.instances));
        corners_->setCount(static_cast<uint>(vertices_->size()));
        renderer_->setVertexCount(static_cast<int>(vertices_->size()));
        renderer_->setInstanceCount(static_cast<int>(batch.instances.size()));
        const bool areLines = batch.primitive == Batch::Primitive::Lines;
        renderer_->setPrimitiveType(areLines ? Renderer::Lines : Renderer::Triangles);
        cut_->setValue(std::array{0.0F, 1.0F, -1.0F}.at(static_cast<std::size_t>(batch.kept)));
        if (layer_ == layer) return;
        if (layer_ != nullptr) entity_->removeComponent(layer_);
        entity_->addComponent(layer_ = layer);
    }

private:
    Qt3DCore::QEntity* entity_;
    Qt3DRender::QGeometryRenderer* renderer_ = new Qt3DRender::QGeometryRenderer;
    Qt3DCore::QBuffer* vertexBuffer_ = new Qt3DCore::QBuffer(renderer_);
    Qt3DCore::QBuffer* colourBuffer_ = new Qt3DCore::QBuffer(renderer_);
    Qt3DCore::QBuffer* instanceBuffer_ = new Qt3DCore::QBuffer(renderer_);
    QAttribute* corners_;
    QParameter* cut_ = new QParameter("cut", 0.0F);
    Qt3DRender::QLayer* layer_ = nullptr;
    Vertices vertices_;
};

/// The sprites' pictures in rows of one texture. No widget can lie over the 3D view to draw them.
class SpriteAtlas final : public Qt3DRender::QPaintedTextureImage {
public:
    SpriteAtlas() { setSize({side, side}); }

    /// Their places are in the device's pixels, and each one's colour holds its corner here.
    std::vector<Instance> instancesOf(const std::vector<Sprite>& sprites) {
        const std::size_t before = placed_.size();
        const auto fits = [this](const Sprite& sprite) { return place(sprite.picture); };
        const bool isFull = !std::ranges::all_of(sprites, fits);
        if (isFull) {
            placed_.clear();
            row_ = {};
        }
        std::vector<Instance> instances;
        for (const Sprite& sprite : sprites) {
            if (!fits(sprite)) continue;
            const QVector2D at((sprite.topLeft * sprite.picture.devicePixelRatio()).toPoint());
            const QVector2D size(sprite.picture.rect().bottomRight() + QPoint(1, 1));
            const QVector2D from(placed_.at(sprite.picture.cacheKey()).first);
            instances.push_back(
                {{at.x(), at.y(), 0}, {size.x(), size.y(), 0}, {from.x(), from.y(), 0, 0}});
        }
        if (isFull || placed_.size() != before) update();
        return instances;
    }

protected:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        // Some versions of Qt3D give the texture's picture the screen's density.
        const double toPixels = 1 / painter->device()->devicePixelRatioF();
        painter->scale(toPixels, toPixels);
        for (const auto& [key, entry] : placed_)
            painter->drawImage(QRect(entry.first, entry.second.size()), entry.second);
    }

private:
    static constexpr int side = 1024;

    bool place(const QImage& picture) {
        if (placed_.contains(picture.cacheKey())) return true;
        if (row_.width() + picture.width() > side) row_ = {0, row_.y() + row_.height(), 0, 0};
        if (row_.y() + picture.height() > side) return false;
        placed_[picture.cacheKey()] = {QPoint(row_.width(), row_.y()), picture};
        row_.setSize({row_.width() + picture.width(), std::max(row_.height(), picture.height())});
        return true;
    }

    std::map<qint64, std::pair<QPoint, QImage>> placed_;
    QRect row_; ///< What is taken of the last.
};

class Qt3dSurface final : public SceneSurface {
public:
    Qt3dSurface() {
        auto* window = new Qt3DExtras::Qt3DWindow;
        QSurfaceFormat format = window->format();
        format.setSamples(4);
        window->setFormat(format);
        QSurfaceFormat::setDefaultFormat(format);
        window->setFlags(window->flags() | Qt::WindowTransparentForInput |
                         Qt::WindowDoesNotAcceptFocus);
        window->renderSettings()->setRenderPolicy(Qt3DRender::QRenderSettings::OnDemand);
        window->setActiveFrameGraph(makeFrameGraph(window));
        auto* sprites = new Qt3DRender::QTexture2D(root_);
        sprites->addTextureImage(atlas_);
        set("sprites", QVariant::fromValue(sprites));
        window->setRootEntity(root_);
        container_ = QWidget::createWindowContainer(window);
        container_->setFocusPolicy(Qt::NoFocus);
        container_->setAttribute(Qt::WA_TransparentForMouseEvents);
    }

    [[nodiscard]] QWidget* widget() override { return container_; }

    void setBatch(int number, Batch batch) override {
        if (batch.primitive == Batch::Primitive::Strokes) batch.vertices = unitSquare();
        show(number, static_cast<Program>(batch.primitive), batch, layerOf(batch.pass));
    }

    void setViewpoint(const SceneViewpoint& viewpoint) override {
        QVector4D plane;
        if (viewpoint.slice) {
            plane[viewpoint.slice->axis] = 1;
            plane.setW(static_cast<float>(-viewpoint.slice->place));
        }
        set("plane", plane);
        set("toClip", viewpoint.toClip);
        set("toSunClip", viewpoint.toSunClip);
        set("eye", viewpoint.eye);
        set("up", viewpoint.up);
        set("toSun", viewpoint.toSun);
        set("brightness", viewpoint.brightness);
        set("density", static_cast<float>(container_->devicePixelRatioF()));
        set("viewSize", QVector2D(container_->parentWidget()->rect().bottomRight() + QPoint(1, 1)));
        background_->setClearColor(viewpoint.background);
        show(-1, Program::Sprites,
             {.vertices = unitSquare(), .instances = atlas_->instancesOf(viewpoint.sprites)},
             spriteLayer_);
    }

private:
    /// A pass that writes no depths blends its colours.
    enum class Depth : std::uint8_t { Written, Tested, Ignored };

    [[nodiscard]] Qt3DRender::QLayer* layerOf(Batch::Pass pass) const {
        return layers_.at(static_cast<std::size_t>(pass));
    }

    void show(int number, Program program, const Batch& batch, Qt3DRender::QLayer* layer) {
        const EntityKey wanted(number, program, batch.colours != nullptr);
        for (auto& [key, entity] : entities_) {
            if (std::get<int>(key) == number && (key != wanted || batch.isEmpty())) entity.hide();
        }
        if (!batch.isEmpty())
            entities_.try_emplace(wanted, root_, effectOf(program), batch.colours != nullptr)
                .first->second.show(batch, layer);
    }

    /// A uniform of every program.
    void set(const QString& name, const QVariant& value) {
        const auto [place, isNew] = uniforms_.try_emplace(name);
        if (isNew) {
            place->second = new QParameter(name, value);
            for (Qt3DRender::QRenderPassFilter* filter : passFilters_)
                filter->addParameter(place->second);
        }
        place->second->setValue(value);
    }

    /// It has no frustum culling, which would judge a batch by one instance.
    Qt3DRender::QFrameGraphNode* makeFrameGraph(QWindow* window) {
        using namespace Qt3DRender;
        auto* selector = new QRenderSurfaceSelector;
        selector->setSurface(window);
        auto* viewport = new QViewport(selector);
        for (const bool isForShadow : {true, false}) {
            passFilters_.push_back(new QRenderPassFilter(viewport));
            passFilters_.back()->addMatch(passKey(isForShadow));
        }
        for (QLayer*& layer : layers_)
            layer = new QLayer(root_);
        using Pass = Batch::Pass;
        addPass(makeShadowTarget(passFilters_[0]),
                {layerOf(Pass::Solid), layerOf(Pass::OverGlass), layerOf(Pass::Nearest)},
                Depth::Written)
            ->setBuffers(QClearBuffers::DepthBuffer);
        QFrameGraphNode* seen = passFilters_[1];
        background_ = addPass(seen, {layerOf(Pass::Solid)}, Depth::Written);
        background_->setBuffers(QClearBuffers::ColorDepthBuffer);
        addPass(seen, {layerOf(Pass::Glass)}, Depth::Tested);
        addPass(seen, {layerOf(Pass::OverGlass)}, Depth::Tested);
        addPass(seen, {layerOf(Pass::Front)}, Depth::Ignored);
        addPass(seen, {layerOf(Pass::Nearest)}, Depth::Written)
            ->setBuffers(QClearBuffers::DepthBuffer);
        addPass(seen, {spriteLayer_}, Depth::Ignored);
        return selector;
    }

    Qt3DRender::QFrameGraphNode* makeShadowTarget(Qt3DRender::QFrameGraphNode* parent) {
        using namespace Qt3DRender;
        auto* depths = new QTexture2D(root_);
        depths->setSize(shadowSide, shadowSide);
        depths->setFormat(QAbstractTexture::D32F);
        depths->setMinificationFilter(QAbstractTexture::Linear);
        depths->setMagnificationFilter(QAbstractTexture::Linear);
        depths->setComparisonFunction(QAbstractTexture::CompareLessEqual);
        depths->setComparisonMode(QAbstractTexture::CompareRefToTexture);
        passFilters_[1]->addParameter(new QParameter("shadows", depths));
        auto* output = new QRenderTargetOutput;
        output->setAttachmentPoint(QRenderTargetOutput::Depth);
        output->setTexture(depths);
        auto* selector = new QRenderTargetSelector(parent);
        selector->setTarget(new QRenderTarget);
        selector->target()->addOutput(output);
        return selector;
    }

    static Qt3DRender::QClearBuffers* addPass(Qt3DRender::QFrameGraphNode* parent,
                                              std::initializer_list<Qt3DRender::QLayer*> layers,
                                              Depth use) {
        using namespace Qt3DRender;
        auto* clear = new QClearBuffers(parent);
        auto* filter = new QLayerFilter(clear);
        for (QLayer* layer : layers)
            filter->addLayer(layer);
        auto* states = new QRenderStateSet(filter);
        auto* culling = new QCullFace;
        culling->setMode(QCullFace::NoCulling);
        states->addRenderState(culling);
        auto* depth = new QDepthTest;
        depth->setDepthFunction(use == Depth::Ignored ? QDepthTest::Always
                                                      : QDepthTest::LessOrEqual);
        states->addRenderState(depth);
        if (use == Depth::Written) return clear;
        auto* blending = new QBlendEquationArguments;
        blending->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blending->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        blending->setSourceAlpha(QBlendEquationArguments::Zero);
        blending->setDestinationAlpha(QBlendEquationArguments::One);
        states->addRenderState(blending);
        states->addRenderState(new QNoDepthMask);
        return clear;
    }

    Qt3DRender::QEffect* effectOf(Program program) {
        using namespace Qt3DRender;
        QEffect*& effect = effects_[program];
        if (effect != nullptr) return effect;
        auto* technique = new QTechnique;
        technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
        technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
        technique->graphicsApiFilter()->setMajorVersion(3);
        technique->graphicsApiFilter()->setMinorVersion(3);
        for (const bool isForShadow : {true, false}) {
            if (isForShadow && program != Program::Triangles && program != Program::Strokes)
                continue;
            const QByteArray head = QByteArray("#version 330 core\n#define ") +
                                    programNames.at(static_cast<std::size_t>(program)) +
                                    (isForShadow ? "\n#define SHADOW\n" : "\n");
            auto* shaders = new QShaderProgram;
            shaders->setVertexShaderCode(head + sceneVertexShader);
            shaders->setFragmentShaderCode(head + sceneFragmentShader);
            auto* pass = new QRenderPass;
            pass->setShaderProgram(shaders);
            pass->addFilterKey(passKey(isForShadow));
            technique->addRenderPass(pass);
        }
        effect = new QEffect(root_);
        effect->addTechnique(technique);
        return effect;
    }

    using EntityKey = std::tuple<int, Program, bool>; ///< The last says whether it has colours.

    Qt3DCore::QEntity* root_ = new Qt3DCore::QEntity;
    SpriteAtlas* atlas_ = new SpriteAtlas;
    Qt3DRender::QLayer* spriteLayer_ = new Qt3DRender::QLayer(root_);
    std::array<Qt3DRender::QLayer*, 5> layers_{};
    std::vector<Qt3DRender::QRenderPassFilter*> passFilters_; ///< The sun's, then the viewer's.
    Qt3DRender::QClearBuffers* background_ = nullptr;
    std::map<QString, QParameter*> uniforms_;
    std::map<Program, Qt3DRender::QEffect*> effects_;
    std::map<EntityKey, BatchEntity> entities_;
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
