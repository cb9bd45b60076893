#include "base/tasks.hpp"
#include "spatial/index_state.hpp"
#include "spatial/probes.hpp"

namespace waysmith::spatial {
namespace {

template <class Ask>
void askEach(std::size_t count, Executor& executor, const Ask& ask) {
    runInBatches(&executor, count, 64, [&](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index)
            ask(index);
    });
}

} // namespace

template <int N>
SpatialIndex<N>::SpatialIndex(const IndexSettings& settings)
    : state_(std::make_unique<IndexState<N>>(settings)) {}
template <int N>
SpatialIndex<N>::SpatialIndex(SpatialIndex&& other) noexcept = default;
template <int N>
SpatialIndex<N>& SpatialIndex<N>::operator=(SpatialIndex&& other) noexcept = default;
template <int N>
SpatialIndex<N>::~SpatialIndex() = default;

template <int N>
Result<BodyId> SpatialIndex<N>::insert(const Body<N>& body) {
    return state_->insert(body);
}

template <int N>
bool SpatialIndex<N>::move(BodyId body, const Vector<N>& centre) {
    return state_->moveAll({&body, 1}, {&centre, 1});
}

template <int N>
bool SpatialIndex<N>::moveAll(std::span<const BodyId> bodies, std::span<const Vector<N>> centres) {
    return state_->moveAll(bodies, centres);
}

template <int N>
bool SpatialIndex<N>::remove(BodyId body) {
    return state_->remove(body);
}

template <int N>
void SpatialIndex<N>::update() const {
    state_->update();
}

template <int N>
void SpatialIndex<N>::overlapping(const Region<N>& region, std::vector<BodyId>& found,
                                  LayerMask layers) const {
    found.clear();
    RegionProbe<N> probe(*state_, layers, found);
    std::visit(probe, region);
    std::ranges::sort(found);
}

template <int N>
std::optional<Hit> SpatialIndex<N>::firstHit(const Ray<N>& ray, LayerMask layers) const {
    return RayProbe<N>(*state_, layers, RayProbe<N>::Goal::First).cast(ray);
}

template <int N>
bool SpatialIndex<N>::anyHit(const Ray<N>& ray, LayerMask layers) const {
    return RayProbe<N>(*state_, layers, RayProbe<N>::Goal::Any).cast(ray).has_value();
}

template <int N>
void SpatialIndex<N>::nearest(const Vector<N>& point, std::size_t count, std::vector<Hit>& found,
                              LayerMask layers) const {
    found.clear();
    if (count == 0 || shapeFault(Shape<N>::ball(point))) return;
    NearestProbe<N>(*state_, layers, point, count, found).run();
    std::ranges::sort(found);
}

template <int N>
void SpatialIndex<N>::findPairs(PairSearch& search, Executor* executor) const {
    searchPairs(*state_, search, executor);
}

template <int N>
std::vector<std::vector<BodyId>>
SpatialIndex<N>::overlappingEach(std::span<const Region<N>> regions, Executor& executor,
                                 LayerMask layers) const {
    std::vector<std::vector<BodyId>> answers(regions.size());
    askEach(regions.size(), executor,
            [&](std::size_t index) { overlapping(regions[index], answers[index], layers); });
    return answers;
}

template <int N>
std::vector<std::optional<Hit>> SpatialIndex<N>::firstHits(std::span<const Ray<N>> rays,
                                                           Executor& executor,
                                                           LayerMask layers) const {
    std::vector<std::optional<Hit>> answers(rays.size());
    askEach(rays.size(), executor,
            [&](std::size_t index) { answers[index] = firstHit(rays[index], layers); });
    return answers;
}

template <int N>
std::size_t SpatialIndex<N>::bytes() const {
    update();
    return state_->bytes();
}

template class SpatialIndex<2>;
template class SpatialIndex<3>;

} // namespace waysmith::spatial
