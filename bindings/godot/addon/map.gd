class_name WaysmithMap
extends RefCounted
## A map to find paths on, with the method names of [AStarGrid2D].
##
## An [i]id[/i] is the game's name for a cell, such as a tile's coordinates, and a [i]point[/i] is
## in pixels. Use a map from one thread at a time.

## The map's cells have changed.
signal changed

## The map for the calls of [Waysmith]. It is replaced when the map changes its size or shape.
## Call [method sync] before you use it.
var navigation: WsNavigation
## Its size and layout.
var info: WsWorldInfo
## From the positions of [member navigation], which are in cells, to points.
var transform := Transform2D.IDENTITY
## The options of each search, such as its [code]profile[/code] and [code]algorithm[/code].
var query := WsQuery.new()
## Of the last search: its outcome and its cost.
var answer := WsAnswer.new()

var _finder: WsFinder
var _queries: Array[WsQuery] = [null]
var _profiles: Array[Dictionary] = []
var _place_to_position := Transform3D.IDENTITY
# The unit and the label of the next search, if it has its own.
var _tag := []


## Opens a [code].wsnav[/code] or a [code].wslevel[/code], or returns null after an error.
static func open(file: WaysmithFile) -> WaysmithMap:
	if file == null:
		push_error("Waysmith has no file to open.")
		return null
	if file.is_baked:
		return from_navigation(Waysmith.open_copy(file.bytes))
	return from_navigation(Waysmith.parse_level(file.bytes.get_string_from_utf8()))


## Wraps what [Waysmith] has made or loaded. Null gives null.
static func from_navigation(made: WsNavigation) -> WaysmithMap:
	var map := WaysmithMap.new()
	return map if made != null and map._adopt(made) else null


## Gives the next search the game's own id of a unit and a label, which a capture lists it under:
## [code]map.tag(7, "flee").get_id_path(from, to)[/code].
func tag(unit: int, label := "") -> WaysmithMap:
	_tag = [unit, label]
	return self


## The cheapest path, with both ends. It is empty if there is none, unless
## [param allow_partial_path] asks for the one that ends nearest.
func get_id_path(
	from_id: Vector2i, to_id: Vector2i, allow_partial_path := false
) -> Array[Vector2i]:
	if not _search(from_id, to_id, allow_partial_path, Waysmith.SMOOTHING_OFF):
		return []
	return _cells_to_ids(Waysmith.answer_cells(_finder))


## The same path as the points of its cells.
func get_point_path(
	from_id: Vector2i, to_id: Vector2i, allow_partial_path := false
) -> PackedVector2Array:
	if not _search(from_id, to_id, allow_partial_path, Waysmith.SMOOTHING_OFF):
		return []
	return transform * Waysmith.cells_to_positions(navigation, Waysmith.answer_cells(_finder))


## A path between the cells of two points, which runs straight wherever that is no dearer.
func get_smooth_path(
	from: Vector2, to: Vector2, smoothing := Waysmith.SMOOTHING_PULLED
) -> PackedVector2Array:
	var positions := PackedVector2Array()
	if sync() and _ask(_cell_at(from), _cell_at(to), false, smoothing):
		for waypoint in Waysmith.answer_waypoints(_finder):
			positions.append(waypoint.at)
	return transform * positions


## The same in a 3D world, on the surfaces of the map's floors.
func get_smooth_path_3d(
	from: Vector3, to: Vector3, smoothing := Waysmith.SMOOTHING_PULLED
) -> PackedVector3Array:
	var places := PackedVector3Array()
	if not sync():
		return places
	var ends := Waysmith.world_to_cells(navigation, [from, to])
	if not ends.is_empty() and _ask(ends[0], ends[1], false, smoothing):
		for waypoint in Waysmith.answer_waypoints(_finder):
			places.append(waypoint.place)
	return places


## Every cell that costs at most [param budget] to reach.
func get_ids_in_range(from_id: Vector2i, budget: float) -> Array[Vector2i]:
	if not sync():
		return []
	query.question = Waysmith.QUESTION_RANGE
	query.start = id_to_cell(from_id)
	query.budget = budget
	if not _answer_query():
		return []
	return _cells_to_ids(Waysmith.answer_cells(_finder))


## Where a cell is.
func get_point_position(id: Vector2i) -> Vector2:
	var centres := transform * Waysmith.cells_to_positions(navigation, [id_to_cell(id)])
	return Vector2.ZERO if centres.is_empty() else centres[0]


## The id of one of the level's markers.
func get_marker(name: String) -> Vector2i:
	var index := Waysmith.find_entry(navigation, Waysmith.LIST_MARKERS, name)
	if Waysmith.status() != Waysmith.OK:
		return Vector2i(-1, -1)
	var at: Array = JSON.parse_string(Waysmith.description(navigation))["markers"][index]["at"]
	var floor_index: int = at[2] if at.size() > 2 else 0
	return Waysmith.cells_to_floor(navigation, [Vector2i(at[0], at[1])], floor_index)[0][0]


## Opens or shuts one of the level's doors.
func set_door(name: String, is_open: bool) -> void:
	var index := Waysmith.find_entry(navigation, Waysmith.LIST_OBJECTS, name)
	if Waysmith.status() != Waysmith.OK:
		return
	var edit := WsEdit.new()
	edit.kind = Waysmith.EDIT_SET_DOOR
	edit.object = Waysmith.objects(navigation)[index].id
	edit.value = int(is_open)
	Waysmith.edit(navigation, [edit])
	changed.emit()


## Adds a kind of unit, with the keys of a level file, such as [code]{"radius": 0.8}[/code].
func add_profile(name: String, settings: Dictionary) -> void:
	var profile := settings.merged({"name": name})
	if sync() and _describe_profiles([profile]):
		_profiles.append(profile)


## Gives [member navigation] the changes that are waiting, as each search does. False after an
## error if there is no map.
func sync() -> bool:
	if navigation == null:
		push_error("This Waysmith map has no cells.")
	return navigation != null


## The cell of [member navigation] that has this id.
func id_to_cell(id: Vector2i) -> Vector2i:
	return id


## The id of a cell of [member navigation].
func cell_to_id(cell: Vector2i) -> Vector2i:
	return cell


## Where one of the world places that [Waysmith] gives is, seen from above.
func place_to_point(place: Vector3) -> Vector2:
	var position := _place_to_position * place
	return transform * Vector2(position.x, position.y)


## The first floor, for the calls that read or write a block of cells.
func get_block() -> WsRect:
	var block := WsRect.new()
	block.width = info.width
	block.height = info.height
	return block


func _adopt(made: WsNavigation) -> bool:
	navigation = made
	info = null if made == null else Waysmith.world_info(made)
	if info == null:
		navigation = null
		return false
	if not _profiles.is_empty():
		_describe_profiles(_profiles)
	_finder = Waysmith.new_finder(made, "")
	_place_to_position = Transform3D(info.right, info.down, info.up, info.origin).affine_inverse()
	transform = Transform2D(
		_from_above(info.right), _from_above(info.down), _from_above(info.origin)
	)
	return true


func _from_above(place: Vector3) -> Vector2:
	return Vector2(place.x, place.y if info.up.y == 0.0 else place.z)


func _describe_profiles(profiles: Array[Dictionary]) -> bool:
	return Waysmith.describe(navigation, JSON.stringify({"profiles": profiles})) == Waysmith.OK


func _cell_at(point: Vector2) -> Vector2i:
	var cells := Waysmith.positions_to_cells(navigation, [transform.affine_inverse() * point])
	return Vector2i(-1, -1) if cells.is_empty() else cells[0]


func _cells_to_ids(cells: Array[Vector2i]) -> Array[Vector2i]:
	return cells


func _search(
	from_id: Vector2i, to_id: Vector2i, or_closest: bool, smoothing: Waysmith.Smoothing
) -> bool:
	return sync() and _ask(id_to_cell(from_id), id_to_cell(to_id), or_closest, smoothing)


func _ask(start: Vector2i, goal: Vector2i, or_closest: bool, smoothing: Waysmith.Smoothing) -> bool:
	query.question = Waysmith.QUESTION_PATH
	query.start = start
	query.goal = goal
	query.or_closest = or_closest
	query.smoothing = smoothing
	return _answer_query()


func _answer_query() -> bool:
	_queries[0] = query
	var answers := Waysmith.ask(_finder, _queries) if _tag.is_empty() else _ask_with_tag()
	answer = WsAnswer.new() if answers.is_empty() else answers[0]
	return answer.cell_count > 0


func _ask_with_tag() -> Array[WsAnswer]:
	var usual_unit := query.unit
	var usual_label := query.label
	query.unit = _tag[0]
	query.label = _tag[1]
	_tag.clear()
	var answers := Waysmith.ask(_finder, _queries)
	query.unit = usual_unit
	query.label = usual_label
	return answers
