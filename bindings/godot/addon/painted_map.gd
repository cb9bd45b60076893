@abstract class_name WaysmithPaintedMap
extends WaysmithMap
## What [WaysmithGrid] and [WaysmithTileMap] share: cells that the game fills, sent in batches.

## What a cell holds. Each of the first three is a terrain of that name, in lower case.
enum Ground { PLAIN, WALL, FENCE, OUTSIDE = 255 }

const _LOWEST_PENALTY := -9
const _HIGHEST_PENALTY := 10000
const _MOST_SINGLE_CHANGES := 256
# Native code compares so many cells at once.
const _STRIDE := 256

# The part of the game's grid that the cells cover.
var _bounds := Rect2i()
var _terrains := PackedByteArray()
var _penalties := PackedByteArray()
var _unsent := PackedInt32Array()
# What the game last gave the navigation. Where that now differs, someone else has painted.
var _sent_bounds := Rect2i()
var _sent_terrains := PackedByteArray()
var _sent_penalties := PackedByteArray()
# The terrain that has each penalty.
var _weighted: Dictionary[int, int] = {}
# So many weights get a terrain of their own. The rest are penalties of cells, which are bytes, so
# they need terrains for what lies below 0 and for each further 256.
var _most_weights := 0


func sync() -> bool:
	if navigation != null and not _unsent.is_empty():
		_send_changes()
		changed.emit()
	return super()


## The part of the game's grid that [member navigation] covers. Its corner is the cell 0,0.
func get_bounds() -> Rect2i:
	return _bounds


## The cells that an attached editor, or a call of [Waysmith], has given another terrain or penalty.
## Each stays so until the game changes that cell.
func get_repainted_ids() -> Array[Vector2i]:
	var ids: Array[Vector2i] = []
	if sync():
		for index: int in _find_repainted():
			ids.append(cell_to_id(_cell_of(index, _bounds)))
	return ids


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
		var share := penalty
		if penalty > 0 and not _weighted.has(penalty) and _weighted.size() >= _most_weights:
			share = penalty & ~255
		if share != 0:
			terrain = _weighted[share] if _weighted.has(share) else _add_terrain(share)
			penalty -= share
	if _terrains[index] != terrain or _penalties[index] != penalty:
		_terrains[index] = terrain
		_penalties[index] = penalty
		if _unsent.size() <= _MOST_SINGLE_CHANGES:
			_unsent.append(index)


func _add_terrain(penalty: int) -> int:
	var terrain: int = (_weighted.values() + [Ground.FENCE]).max() + 1
	if navigation != null:
		var entry := {"name": _name_of(penalty), "penalty": penalty}
		Waysmith.describe(navigation, JSON.stringify({"terrains": [entry]}))
		terrain = Waysmith.find_entry(navigation, Waysmith.LIST_TERRAINS, entry["name"])
	_weighted[penalty] = terrain
	return terrain


func _name_of(penalty: int) -> String:
	return ("weight %.1f" % (1.0 + penalty / 10.0)).trim_suffix(".0")


func _make_navigation(layout: Waysmith.Layout, diagonals: Waysmith.Diagonals) -> bool:
	var setup := _setup_for(_bounds, layout)
	setup.diagonals = diagonals
	setup.cells = _terrains
	setup.penalties = _penalties
	var repainted := {} if navigation == null else _find_repainted()
	var kept: Dictionary[int, Vector2i] = {}
	for old: int in repainted:
		var place := _cell_of(old, _sent_bounds) + _sent_bounds.position - _bounds.position
		var index := place.y * _bounds.size.x + place.x
		var terrain: int = repainted[old].x
		if (
			Vector2i(_terrains[index], _penalties[index]) == _sent_at(old)
			and (terrain < setup.terrains.size() or terrain == Ground.OUTSIDE)
		):
			kept[index] = repainted[old]
	_note_all_sent()
	if not _adopt(Waysmith.new_world(setup)):
		return false
	for index in kept:
		_send_cell(index, kept[index])
	return true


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
	for penalty in _weighted:
		while setup.terrains.size() <= _weighted[penalty]:
			setup.terrains.append(WsTerrain.new())
		setup.terrains[_weighted[penalty]].name = _name_of(penalty)
		setup.terrains[_weighted[penalty]].penalty = penalty
	return setup


func _send_changes() -> void:
	if _unsent.size() > _MOST_SINGLE_CHANGES:
		_send_all()
	for index in _unsent:
		var cell := Vector2i(_terrains[index], _penalties[index])
		if cell != _sent_at(index):
			_send_cell(index, cell)
			_sent_terrains[index] = cell.x
			_sent_penalties[index] = cell.y
	_unsent.clear()


func _send_all() -> void:
	var terrains := _terrains.duplicate()
	var penalties := _penalties.duplicate()
	var repainted := _find_repainted()
	for index in repainted:
		if Vector2i(terrains[index], penalties[index]) == _sent_at(index):
			terrains[index] = repainted[index].x
			penalties[index] = repainted[index].y
	Waysmith.set_block(navigation, Waysmith.LAYER_TERRAIN, get_block(), terrains)
	Waysmith.set_block(navigation, Waysmith.LAYER_PENALTY, get_block(), penalties)
	_note_all_sent()


func _send_cell(index: int, cell: Vector2i) -> void:
	var block := _block_at(_cell_of(index, _bounds))
	Waysmith.set_block(navigation, Waysmith.LAYER_TERRAIN, block, [cell.x])
	Waysmith.set_block(navigation, Waysmith.LAYER_PENALTY, block, [cell.y])


func _note_all_sent() -> void:
	_unsent.clear()
	_sent_bounds = _bounds
	_sent_terrains = _terrains.duplicate()
	_sent_penalties = _penalties.duplicate()


func _sent_at(index: int) -> Vector2i:
	return Vector2i(_sent_terrains[index], _sent_penalties[index])


# The terrain and the penalty of each, by its index in what was sent.
func _find_repainted() -> Dictionary[int, Vector2i]:
	var found: Dictionary[int, Vector2i] = {}
	var terrains := Waysmith.get_block(navigation, Waysmith.LAYER_TERRAIN, get_block())
	var penalties := Waysmith.get_block(navigation, Waysmith.LAYER_PENALTY, get_block())
	for index in _differences(terrains, _sent_terrains) + _differences(penalties, _sent_penalties):
		found[index] = Vector2i(terrains[index], penalties[index])
	return found


func _differences(now: PackedByteArray, before: PackedByteArray) -> PackedInt32Array:
	var indexes := PackedInt32Array()
	for first in range(0, 0 if now == before else now.size(), _STRIDE):
		if now.slice(first, first + _STRIDE) != before.slice(first, first + _STRIDE):
			for index in range(first, mini(first + _STRIDE, now.size())):
				if now[index] != before[index]:
					indexes.append(index)
	return indexes


func _cell_of(index: int, bounds: Rect2i) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % bounds.size.x, index / bounds.size.x)


func _block_at(cell: Vector2i) -> WsRect:
	var block := WsRect.new()
	block.x = cell.x
	block.y = cell.y
	block.width = 1
	block.height = 1
	return block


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
