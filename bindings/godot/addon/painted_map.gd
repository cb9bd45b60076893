@abstract class_name WaysmithPaintedMap
extends WaysmithMap
## What [WaysmithGrid] and [WaysmithTileMap] share: cells that the game fills, sent in batches.

## What a cell holds. Each of the first three is a terrain of that name, in lower case.
enum Ground { PLAIN, WALL, FENCE, OUTSIDE = 255 }

# A cell's own penalty is a byte, so terrains hold what lies below 0 and each further 256.
const _LOWEST_PENALTY := -9
const _HIGHEST_PENALTY := 10000
const _FIRST_FAST := Ground.FENCE + 1
const _LAST_FAST := _FIRST_FAST - _LOWEST_PENALTY - 1
const _MOST_SINGLE_CHANGES := 256

# The part of the game's grid that the cells cover.
var _bounds := Rect2i()
var _terrains := PackedByteArray()
var _penalties := PackedByteArray()
var _unsent := PackedInt32Array()


func sync() -> bool:
	if navigation != null and not _unsent.is_empty():
		_send_changes()
		changed.emit()
	return super()


## The part of the game's grid that [member navigation] covers. Its corner is the cell 0,0.
func get_bounds() -> Rect2i:
	return _bounds


func _clear_cells(bounds: Rect2i, ground: Ground) -> void:
	_bounds = bounds
	_terrains.resize(bounds.get_area())
	_terrains.fill(ground)
	_penalties.resize(bounds.get_area())
	_penalties.fill(0)


# Godot's own arrays would take any size, and run out of memory.
func _can_cover(bounds: Rect2i, layout: Waysmith.Layout) -> bool:
	if bounds.size.x * bounds.size.y <= 1 << 24:
		return true
	return Waysmith.new_world(_setup_for(bounds, layout)) != null


func _paint(index: int, ground: Ground, weight: float) -> void:
	var terrain: int = ground
	var penalty := 0
	if ground == Ground.PLAIN and weight != 1.0:
		penalty = roundi(clampf(weight * 10.0 - 10.0, _LOWEST_PENALTY, _HIGHEST_PENALTY))
		if penalty < 0:
			terrain = _FIRST_FAST + penalty - _LOWEST_PENALTY
			penalty = 0
		elif penalty > 255:
			terrain = _LAST_FAST + (penalty >> 8)
			penalty &= 255
	if _terrains[index] != terrain or _penalties[index] != penalty:
		_terrains[index] = terrain
		_penalties[index] = penalty
		if _unsent.size() <= _MOST_SINGLE_CHANGES:
			_unsent.append(index)


func _make_navigation(layout: Waysmith.Layout, diagonals: Waysmith.Diagonals) -> bool:
	var setup := _setup_for(_bounds, layout)
	setup.diagonals = diagonals
	setup.cells = _terrains
	setup.penalties = _penalties
	_unsent.clear()
	return _adopt(Waysmith.new_world(setup))


func _setup_for(bounds: Rect2i, layout: Waysmith.Layout) -> WsWorldSetup:
	var setup := WsWorldSetup.new()
	setup.width = bounds.size.x
	setup.height = bounds.size.y
	setup.layout = layout
	for name: String in ["plain", "wall", "fence"]:
		var terrain := WsTerrain.new()
		terrain.name = name
		terrain.blocks_movement = name != "plain"
		terrain.blocks_sight = name == "wall"
		setup.terrains.append(terrain)
	for penalty: int in range(_LOWEST_PENALTY, 0) + range(256, _HIGHEST_PENALTY, 256):
		var terrain := WsTerrain.new()
		terrain.penalty = penalty
		setup.terrains.append(terrain)
	return setup


func _send_changes() -> void:
	var block := get_block()
	if _unsent.size() > _MOST_SINGLE_CHANGES:
		Waysmith.set_block(navigation, Waysmith.LAYER_TERRAIN, block, _terrains)
		Waysmith.set_block(navigation, Waysmith.LAYER_PENALTY, block, _penalties)
	else:
		block.width = 1
		block.height = 1
		for index in _unsent:
			block.x = index % info.width
			@warning_ignore("integer_division")
			block.y = index / info.width
			Waysmith.set_block(navigation, Waysmith.LAYER_TERRAIN, block, [_terrains[index]])
			Waysmith.set_block(navigation, Waysmith.LAYER_PENALTY, block, [_penalties[index]])
	_unsent.clear()


func _shifted(cells: Array[Vector2i]) -> Array[Vector2i]:
	var corner := _bounds.position
	if corner != Vector2i.ZERO:
		for index in cells.size():
			cells[index] += corner
	return cells


static func _diagonals_for(mode: AStarGrid2D.DiagonalMode) -> Waysmith.Diagonals:
	match mode:
		AStarGrid2D.DIAGONAL_MODE_ALWAYS:
			return Waysmith.DIAGONALS_ALWAYS
		AStarGrid2D.DIAGONAL_MODE_NEVER:
			return Waysmith.DIAGONALS_NEVER
		AStarGrid2D.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE:
			return Waysmith.DIAGONALS_ONE_CORNER
	return Waysmith.DIAGONALS_NO_CORNERS
