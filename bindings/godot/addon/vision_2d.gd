class_name WaysmithVision2D
extends Node2D
## An eye that looks along its own +x, draws its cone, and notices the nodes of a group.
##
## Its range and its angle are measured on the map, so an isometric cone lies on the ground.

## It has begun to see one of [member target_group].
signal spotted(target: Node2D)
## It no longer sees one.
signal lost(target: Node2D)

## Without one, it takes the nearest in the scene.
@export var world: WaysmithWorld
## How far it sees.
@export_range(0.0, 256.0, 0.1, "suffix:cells") var view_range := 8.0
## The cone's whole width.
@export_range(1.0, 360.0, 1.0, "degrees") var view_angle := 90.0
## The [Node2D]s to look for.
@export var target_group := &""
## Whether the cone is drawn.
@export var draws_cone := true
## Of the cone, at the eye.
@export var color := Color(1.0, 0.8, 0.3, 0.45)

var _seen: Dictionary[int, bool] = {}


func _ready() -> void:
	if world == null:
		world = WaysmithWorld.find(self)


func _process(_delta: float) -> void:
	look()
	queue_redraw()


func _draw() -> void:
	var view := get_view() if draws_cone else null
	if view == null:
		return
	var corners := Waysmith.view_outline(world.map.navigation, view)
	if corners.size() < 3:
		return
	var fan := PackedVector2Array([view.at]) + corners
	var colors := PackedColorArray()
	for corner in fan:
		colors.append(
			Color(color, color.a * (1.0 - 0.6 * corner.distance_to(view.at) / view_range))
		)
	var triangles := PackedInt32Array()
	for index in corners.size():
		triangles.append_array([0, index + 1, (index + 1) % corners.size() + 1])
	var to_own := global_transform.affine_inverse() * world.get_cell_transform()
	RenderingServer.canvas_item_add_triangle_array(
		get_canvas_item(), triangles, to_own * fan, colors
	)


## Looks for targets now, as it does each frame.
func look() -> void:
	var view := get_view()
	if view == null:
		return
	var to_cells := world.get_cell_transform().affine_inverse()
	var ids := PackedInt64Array()
	var watches: Array[WsWatch] = []
	for target in get_tree().get_nodes_in_group(target_group):
		if target is Node2D and not target.is_ancestor_of(self):
			ids.append(target.get_instance_id())
			watches.append(_watch(view, to_cells * (target as Node2D).global_position))
	var before := _seen
	_seen = {}
	var detections := Waysmith.detect(world.map.navigation, watches)
	for index in detections.size():
		if detections[index].hidden_by == Waysmith.HIDDEN_BY_NOTHING:
			_seen[ids[index]] = true
	_announce(lost, before, _seen)
	_announce(spotted, _seen, before)


## Whether it saw the target at its last look.
func sees(target: Node2D) -> bool:
	return is_instance_valid(target) and _seen.has(target.get_instance_id())


## Its eye and cone for the calls of [Waysmith], or null without a map.
func get_view() -> WsView:
	if not is_inside_tree() or not is_instance_valid(world) or not world.has_navigation():
		return null
	var on_map := world.get_cell_transform().affine_inverse() * global_transform
	var view := WsView.new()
	view.at = on_map.origin
	view.facing = rad_to_deg(on_map.x.angle())
	view.range = view_range
	view.angle = view_angle
	return view


func _watch(view: WsView, target: Vector2) -> WsWatch:
	var watch := WsWatch.new()
	watch.at = view.at
	watch.facing = view.facing
	watch.range = view.range
	watch.angle = view.angle
	watch.target = target
	return watch


func _announce(event: Signal, these: Dictionary[int, bool], except: Dictionary[int, bool]) -> void:
	for id in these:
		if not except.has(id) and is_instance_id_valid(id):
			event.emit(instance_from_id(id))
