## Saves seeded scenes of every tile shape and layout. At the centre of each ground cell it asks the
## engine's physics for a body, and leaves a marker that is named by the answer.
extends SceneTree

const SIDE := 10

var dice := RandomNumberGenerator.new()


func _initialize() -> void:
	for number in int(OS.get_cmdline_user_args()[0]):
		dice.seed = number
		await save_scene(number)
	quit()


func save_scene(number: int) -> void:
	var scene := Node2D.new()
	var holder := add_to(scene, Node2D.new(), scene)
	holder.position = near_zero(100)
	if dice.randf() < 0.3:
		holder.rotation = dice.randf_range(-1, 1)
		holder.scale = Vector2.ONE * dice.randf_range(0.5, 2)
	var tiles := make_tile_set(number)
	var ground := add_layer(holder, tiles, 1.0, 0, scene)
	add_layer(holder, tiles, 0.2, 3, scene)
	add_layer(holder, tiles, 0.1, 3, scene).position = near_zero(40)
	var odd := add_layer(holder, tiles, 0.1, 3, scene)
	odd.rotation = dice.randf_range(-0.3, 0.3)
	odd.collision_enabled = dice.randf() < 0.7
	odd.enabled = dice.randf() < 0.8
	var body := add_to(holder, make_body(number).instantiate(), scene)
	body.position = ground.map_to_local(Vector2i(1, 2))
	body.rotation = dice.randf_range(-1, 1)
	add_tile_map(holder, tiles, scene)
	ground.set_cell(Vector2i(2, -1), 1, Vector2i.ZERO, 1)

	root.add_child(scene)
	for frame in 3:
		await physics_frame
	var query := PhysicsPointQueryParameters2D.new()
	for cell in ground.get_used_cells():
		query.position = ground.to_global(ground.map_to_local(cell))
		var is_hit := not root.world_2d.direct_space_state.intersect_point(query).is_empty()
		var marker := add_to(scene, Marker2D.new(), scene)
		marker.name = "%s %d %d" % ["hit" if is_hit else "clear", cell.x, cell.y]
		marker.position = query.position
	save(scene, "res://scene%d.tscn" % number)


func save(scene: Node, path: String) -> void:
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, path)
	scene.free()


func add_to(parent: Node, node: Node2D, scene: Node) -> Node2D:
	parent.add_child(node, true)
	node.owner = scene
	return node


func near_zero(reach: float) -> Vector2:
	return Vector2(dice.randf_range(-reach, reach), dice.randf_range(-reach, reach))


func polygon(reach: float) -> PackedVector2Array:
	var middle := near_zero(reach * 0.7)
	var corners := PackedVector2Array()
	for corner in 6:
		corners.append(middle + Vector2.from_angle(corner) * dice.randf_range(0.2, 1) * reach)
	return corners


func make_body(number: int) -> PackedScene:
	var body := StaticBody2D.new()
	var shapes: Array[Shape2D] = [RectangleShape2D.new(), CircleShape2D.new(), CapsuleShape2D.new()]
	var shaped := add_to(body, CollisionShape2D.new(), body) as CollisionShape2D
	shaped.shape = shapes[number % 3]
	shaped.position = near_zero(20)
	shaped.scale = Vector2.ONE * dice.randf_range(1, 2)
	var drawn := add_to(body, CollisionPolygon2D.new(), body) as CollisionPolygon2D
	drawn.polygon = polygon(30)
	drawn.disabled = dice.randf() < 0.3
	save(body, "res://body%d.tscn" % number)
	return load("res://body%d.tscn" % number)


func make_tile_set(number: int) -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_shape = number % 4 as TileSet.TileShape
	tiles.tile_layout = (number >> 2) % 6 as TileSet.TileLayout
	tiles.tile_offset_axis = floori(number / 24.0) % 2 as TileSet.TileOffsetAxis
	tiles.tile_size = Vector2i(dice.randi_range(15, 40), dice.randi_range(15, 40))
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	var texture := PlaceholderTexture2D.new()
	texture.size = Vector2(64, 16)
	atlas.use_texture_padding = false
	atlas.texture = texture
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	for column in range(1, 4):
		atlas.create_tile(Vector2i(column, 0))
		atlas.create_alternative_tile(Vector2i(column, 0), 1)
		for alternative in 2:
			var data := atlas.get_tile_data(Vector2i(column, 0), alternative)
			data.texture_origin = Vector2i(near_zero(9))
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, polygon(10.0 * column))
		atlas.get_tile_data(Vector2i(column, 0), 1).flip_h = true
	var scenes := TileSetScenesCollectionSource.new()
	scenes.create_scene_tile(make_body(number + 1000), 1)
	tiles.add_source(scenes, 1)
	if number % 5 > 0:
		ResourceSaver.save(tiles, "res://tiles%d.tres" % number)
		tiles.take_over_path("res://tiles%d.tres" % number)
	return tiles


func add_layer(parent: Node, tiles: TileSet, share: float, kinds: int, scene: Node) -> TileMapLayer:
	var layer := add_to(parent, TileMapLayer.new(), scene) as TileMapLayer
	layer.tile_set = tiles
	# The engine joins a quadrant's polygons, and leaves holes where mirrored ones overlap.
	layer.physics_quadrant_size = 1
	for index in SIDE * SIDE:
		var cell := Vector2i(index % SIDE - 3, floori(index / float(SIDE)) - 5)
		var alternative := dice.randi_range(0, mini(kinds, 1)) | dice.randi_range(0, 7) << 12
		var column := dice.randi_range(mini(kinds, 1), kinds)
		if dice.randf() <= share:
			layer.set_cell(cell, 0, Vector2i(column, 0), alternative)
	return layer


## The node that held all layers before Godot 4.3.
func add_tile_map(parent: Node, tiles: TileSet, scene: Node) -> void:
	var map := add_to(parent, TileMap.new(), scene) as TileMap
	map.tile_set = tiles
	map.add_layer(1)
	map.set_cell(1, Vector2i(-2, -3), 0, Vector2i(3, 0), 1 | TileSetAtlasSource.TRANSFORM_FLIP_V)
