#include "document/workspace.hpp"

namespace waysmith::editor {

Workspace::Workspace(Algorithms algorithms) : algorithms_(std::move(algorithms)) {
    fillVacancy();
    enterFront();
}

Workspace::~Workspace() {
    document().disconnect(this); // Its history signals as it is cleared.
}

Workspace::Tab Workspace::tabFor(Level level, Origin origin) const {
    Tab tab{std::make_unique<Document>(std::move(level), std::move(origin))};
    tab.setUp = SetUp::load(tab.document->origin().path);
    tab.route = std::make_unique<Route>(*tab.document, setUpOf(tab, SetUp::Way::Restore));
    return tab;
}

void Workspace::saveSetUp() {
    emit savingSetUp();
    const Tab& tab = tabs_[front_];
    SetUp setUp = setUpOf(tab, SetUp::Way::Save);
    route().describe(setUp);
    for (const auto& [kind, own] : tab.states)
        own->describe(setUp);
    SetUp::store(document().origin().path, tab.setUp);
}

void Workspace::fillVacancy() {
    tabs_.push_back(tabFor(*Level::create({.width = 64, .height = 48}), {tr("Untitled")}));
    standIn_ = tabs_.back().document.get();
}

bool Workspace::isVacant() const {
    return count() == 1 && standIn_ == &document() && document().history().count() == 0 &&
           document().origin().path.isEmpty();
}

void Workspace::open(Level level, Origin origin) {
    leaveFront();
    tabs_[front_].route.reset();
    tabs_[front_] = tabFor(std::move(level), std::move(origin));
    enterFront();
}

void Workspace::add(Level level, Origin origin) {
    const bool wasVacant = isVacant();
    leaveFront();
    if (wasVacant) tabs_.clear();
    tabs_.push_back(tabFor(std::move(level), std::move(origin)));
    front_ = tabs_.size() - 1;
    enterFront();
}

void Workspace::bringToFront(std::size_t index) {
    if (index == front_ || index >= count()) return;
    leaveFront();
    document().endGesture();
    front_ = index;
    enterFront();
}

void Workspace::closeFront() {
    leaveFront();
    tabs_[front_].route.reset();
    tabs_.erase(tabs_.begin() + static_cast<std::ptrdiff_t>(front_));
    if (tabs_.empty()) fillVacancy();
    front_ = std::min(front_, count() - 1);
    enterFront();
}

void Workspace::leaveFront() {
    saveSetUp();
    emit closing();
    emit routeOutdated();
    document().disconnect(this);
    route().disconnect(this);
}

void Workspace::enterFront() {
    const Document* front = &document();
    connect(front, &Document::changed, this, &Workspace::announce);
    connect(front, &Document::statusChanged, this, &Workspace::statusChanged);
    connect(front, &Document::layersChanged, this, &Workspace::layersChanged);
    connect(front, &Document::editRefused, this, &Workspace::editRefused);
    connect(front, &Document::reshaping, this, [this] {
        saveSetUp();
        emit closing();
        emit routeOutdated();
    });
    connect(front, &Document::reshaped, this, &Workspace::followNewSize);
    connect(&route(), &Route::outdated, this, &Workspace::routeOutdated);
    connect(&route(), &Route::changed, this, &Workspace::routeChanged);
    emit opened();
    announce(LevelChange::everything());
    emit statusChanged();
    emit layersChanged();
    emit routeChanged();
}

void Workspace::announce(const LevelChange& change) {
    emit levelChanged(change);
    emit changeHeard();
}

void Workspace::followNewSize() {
    document().disconnect(this);
    route().disconnect(this);
    Tab& tab = tabs_[front_];
    std::erase_if(tab.states, [](const auto& entry) { return !entry.second->outlastsResize(); });
    const auto old = std::exchange(
        tab.route, std::make_unique<Route>(document(), setUpOf(tab, SetUp::Way::Restore)));
    enterFront();
}

} // namespace waysmith::editor
