class_name WaysmithTileMap
extends WaysmithPaintedMap
## A map that follows [TileMapLayer]s of squares, isometric tiles or hexes.
##
## Its ids are the tiles' coordinates, and its points are in the first layer's own pixels. A tile is
## solid if it has a collision polygon, or the custom data [code]solid[/code]. A solid tile stops
## sight unless it has [code]see_through[/code], and [code]weight_scale[/code] multiplies the cost
## of a step into a tile. A cell is solid if any layer's tile is, and has the last layer's weight.

const TileLattice := preload("tile_lattice.gd")
# Room that is added when tiles are set beyond the map, so that it need not grow for each.
const _MARGIN := 16
# With a terrain for each weight, a cell that an editor paints plain keeps none of its cost.
const _MOST_WEIGHTS := 128

## When a diagonal step between squares is allowed.
var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES:
	set(value):
		diagonal_mode = value
		_is_stale = true
## The physics layers whose collision polygons make a tile solid.
var collision_mask := 0xFFFFFFFF:
	set(value):
		collision_mask = value
		_is_stale = true
## Whether a cell with no tile can be walked on, within the rows and columns that have tiles.
var empty_is_open := false:
	set(value):
		empty_is_open = value
		_is_stale = true
		_lattice = null
## Whether each search asks the layers for changes, which takes time on a large layer. Otherwise
## only the first in a frame does, and a later change counts from the next frame.
var checks_each_search := true

var _layers: Array[TileMapLayer] = []
var _checked_frame := -1
# For each layer that cannot say what changes, its cells as they were last read.
var _snapshots: Dictionary[int, PackedByteArray] = {}
var _changed_ids: Array[Vector2i] = []
var _is_stale := true
var _lattice: TileLattice
# Each tile's ground and weight.
var _rules: Dictionary[TileData, Vector2] = {}


## The layers must share one grid.
func _init(layers: Array[TileMapLayer]) -> void:
	_most_weights = _MOST_WEIGHTS
	for layer in layers:
		if not is_instance_valid(layer):
			push_error("A layer of the WaysmithTileMap is missing.")
			continue
		_layers.append(layer)
		if layer.get_script() == null:
			layer.set_script(WaysmithTileLayer)
		if layer is WaysmithTileLayer:
			(layer as WaysmithTileLayer).tell_changes()
			(layer as WaysmithTileLayer).cells_changed.connect(_on_cells_changed)
		else:
			_snapshots[layer.get_instance_id()] = PackedByteArray()
		layer.changed.connect(_on_layer_changed)


## The layer whose pixels the points are in, or null once all are freed.
func get_layer() -> TileMapLayer:
	_drop_freed_layers()
	return null if _layers.is_empty() else _layers[0]


## Whether the cell cannot be entered.
func is_point_solid(id: Vector2i) -> bool:
	if not sync() or not _bounds.has_point(_lattice.from_id(id)):
		return true
	var block := _block_at(id_to_cell(id))
	var terrains := Waysmith.get_block(navigation, Waysmith.LAYER_TERRAIN, block)
	return terrains.is_empty() or terrains[0] in [Ground.WALL, Ground.FENCE, Ground.OUTSIDE]


func get_point_position(id: Vector2i) -> Vector2:
	if not _has_lattice():
		return Vector2.ZERO
	return _lattice.to_local(_lattice.from_id(id))


func sync() -> bool:
	_drop_freed_layers()
	if _layers.is_empty() or _layers[0].tile_set == null:
		push_error("The WaysmithTileMap needs a layer with a tile set.")
		return false
	if checks_each_search or _checked_frame != Engine.get_process_frames():
		_checked_frame = Engine.get_process_frames()
		_check_layers()
	if not _is_stale and not _changed_ids.is_empty():
		_read_changes()
	if _is_stale:
		_read_all()
	return super()


func id_to_cell(id: Vector2i) -> Vector2i:
	if not _has_lattice():
		return Vector2i(-1, -1)
	return _lattice.from_id(id) - _bounds.position


func cell_to_id(cell: Vector2i) -> Vector2i:
	if not _has_lattice():
		return Vector2i(-1, -1)
	return _lattice.to_id(cell + _bounds.position)


func _cells_to_ids(cells: Array[Vector2i]) -> Array[Vector2i]:
	if _lattice.is_plain:
		return _shifted(cells)
	for index in cells.size():
		cells[index] = _lattice.to_id(cells[index] + _bounds.position)
	return cells


func _on_cells_changed(ids: Array[Vector2i]) -> void:
	if not _is_stale:
		_changed_ids.append_array(ids)
	# A map that nobody asks must not gather changes for ever.
	if _changed_ids.size() > _bounds.get_area():
		_is_stale = true


func _on_layer_changed() -> void:
	_is_stale = true


func _drop_freed_layers() -> void:
	for index in range(_layers.size() - 1, -1, -1):
		if not is_instance_valid(_layers[index]):
			_layers.remove_at(index)
			_is_stale = true


func _has_lattice() -> bool:
	return (_lattice != null and not _is_stale) or sync()


func _check_layers() -> void:
	for layer in _layers:
		if layer is WaysmithTileLayer:
			(layer as WaysmithTileLayer).tell_changes()
		else:
			_compare_with_snapshot(layer)


func _compare_with_snapshot(layer: TileMapLayer) -> void:
	var cells := layer.tile_map_data
	if cells != _snapshots.get(layer.get_instance_id(), PackedByteArray()):
		_snapshots[layer.get_instance_id()] = cells
		_is_stale = true


func _read_changes() -> void:
	for id in _changed_ids:
		var place := _lattice.from_id(id)
		if not _bounds.has_point(place):
			_is_stale = true
			break
		_read_cell(id, _index_of(place))
	_changed_ids.clear()


func _read_all() -> void:
	_is_stale = false
	_changed_ids.clear()
	_rules.clear()
	var lattice := TileLattice.new(_layers[0].tile_set)
	var is_same_grid := (
		navigation != null
		and _lattice != null
		and lattice.steps_to_local == _lattice.steps_to_local
		and lattice.is_hex == _lattice.is_hex
	)
	_lattice = lattice
	if not is_same_grid:
		navigation = null
	var layout := Waysmith.LAYOUT_ODD_R if lattice.is_hex else Waysmith.LAYOUT_SQUARE
	var diagonals := _diagonals_for(diagonal_mode)
	var bounds := _choose_bounds(is_same_grid)
	var is_new := not is_same_grid or bounds != _bounds
	if is_new and not _can_cover(bounds, layout):
		navigation = null
		_bounds = Rect2i()
		return
	var before := [_terrains.duplicate(), _penalties.duplicate()]
	_clear_cells(bounds, Ground.PLAIN if empty_is_open else Ground.OUTSIDE)
	for layer in _layers:
		for id in layer.get_used_cells():
			_read_cell(id, _index_of(id if lattice.is_plain else lattice.from_id(id)))
	if is_new or (not lattice.is_hex and diagonals != info.diagonals):
		if _make_navigation(layout, diagonals):
			transform = _measure_transform()
			changed.emit()
	elif before != [_terrains, _penalties]:
		_unsent.resize(_MOST_SINGLE_CHANGES + 1)


func _choose_bounds(is_same_grid: bool) -> Rect2i:
	var used := _used_bounds()
	if is_same_grid and _bounds.encloses(used):
		return _bounds
	if is_same_grid:
		used = used.grow(0 if empty_is_open else _MARGIN).merge(_bounds)
	# Hexes change their neighbours if they move by an odd number of rows.
	return used.grow_side(SIDE_TOP, used.position.y & 1 if _lattice.is_hex else 0)


func _used_bounds() -> Rect2i:
	var low := Vector2i.MAX
	var high := Vector2i.MIN
	for layer in _layers:
		var used := layer.get_used_rect()
		var ids: Array[Vector2i] = [used.position, used.end - Vector2i.ONE]
		if not _lattice.is_plain or not used.has_area():
			ids = layer.get_used_cells()
		for id in ids:
			var place := _lattice.from_id(id)
			low = low.min(place)
			high = high.max(place)
	return Rect2i(low, high - low + Vector2i.ONE) if low.x <= high.x else Rect2i(0, 0, 1, 1)


func _measure_transform() -> Transform2D:
	var cells: Array[Vector2i] = [Vector2i.ZERO, Vector2i.RIGHT, Vector2i.DOWN]
	var from := Waysmith.cells_to_positions(navigation, cells)
	var to := PackedVector2Array()
	for cell in cells:
		to.append(_lattice.to_local(cell + _bounds.position))
	var positions := Transform2D(from[1] - from[0], from[2] - from[0], from[0])
	return Transform2D(to[1] - to[0], to[2] - to[0], to[0]) * positions.affine_inverse()


func _index_of(place: Vector2i) -> int:
	return (place.y - _bounds.position.y) * _bounds.size.x + place.x - _bounds.position.x


func _read_cell(id: Vector2i, index: int) -> void:
	var ground := Ground.PLAIN if empty_is_open else Ground.OUTSIDE
	var weight := 1.0
	for layer in _layers:
		if not layer.enabled or layer.tile_set == null or layer.get_cell_source_id(id) < 0:
			continue
		var rule := _rule_of(layer.get_cell_tile_data(id), layer.tile_set)
		if ground == Ground.OUTSIDE or (ground != Ground.WALL and rule.x != Ground.PLAIN):
			ground = int(rule.x) as Ground
		if rule.y > 0.0:
			weight = rule.y
	_paint(index, ground, weight)


func _rule_of(tile: TileData, tile_set: TileSet) -> Vector2:
	if tile == null:  # It is a scene.
		return Vector2(Ground.PLAIN, 0.0)
	if not _rules.has(tile):
		var is_solid := _number_of(tile, "solid") != 0.0
		for index in tile_set.get_physics_layers_count():
			if tile_set.get_physics_layer_collision_layer(index) & collision_mask:
				is_solid = is_solid or tile.get_collision_polygons_count(index) > 0
		var solid := Ground.FENCE if _number_of(tile, "see_through") != 0.0 else Ground.WALL
		_rules[tile] = Vector2(
			solid if is_solid else Ground.PLAIN, _number_of(tile, "weight_scale")
		)
	return _rules[tile]


func _number_of(tile: TileData, name: String) -> float:
	var value: Variant = tile.get_custom_data(name) if tile.has_custom_data(name) else null
	if value == null:
		return 0.0
	if typeof(value) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT] and float(value) >= 0.0:
		return float(value)
	push_error("A tile's %s must be a flag or a number from 0, and not %s." % [name, value])
	return 0.0
