extends Node2D
# Draws a colour for each cell of a map, as one rectangle, however many cells there are.

const _SHADER := preload("cell_overlay.gdshader")

var _shading := ShaderMaterial.new()
var _cells := ImageTexture.new()
var _extent := Vector2.ZERO
var _navigation: WsNavigation


func _init(blends := false) -> void:
	_shading.shader = _SHADER
	_shading.set_shader_parameter("blends", blends)
	material = _shading
	show_behind_parent = true


func _draw() -> void:
	if _navigation != null:
		draw_texture_rect(_cells, Rect2(Vector2.ZERO, _extent), false)


# A colour for each value of a byte. Those that are left out are clear.
func set_palette(colors: PackedColorArray) -> void:
	var image := Image.create_empty(256, 1, false, Image.FORMAT_RGBA8)
	for index in colors.size():
		image.set_pixel(index, 0, colors[index])
	_shading.set_shader_parameter("palette", ImageTexture.create_from_image(image))


func set_cells(map: WaysmithMap, bytes: PackedByteArray) -> void:
	if bytes.is_empty():
		return
	var image := Image.create_from_data(
		map.info.width, map.info.height, false, Image.FORMAT_R8, bytes
	)
	if _navigation == map.navigation:
		_cells.update(image)
		return
	_navigation = map.navigation
	_cells.set_image(image)
	_extent = Vector2(image.get_size()) + Vector2.ONE
	var by_columns := map.info.layout in [Waysmith.LAYOUT_ODD_Q, Waysmith.LAYOUT_EVEN_Q]
	var next_line := Vector2i.RIGHT if by_columns else Vector2i.DOWN
	var centres := Waysmith.cells_to_positions(_navigation, [Vector2i.ZERO, next_line])
	var step := centres[1] - centres[0]
	_shading.set_shader_parameter("cells", _cells)
	_shading.set_shader_parameter("extent", _extent)
	_shading.set_shader_parameter("first_centre", centres[0])
	_shading.set_shader_parameter("line_step", Vector2(step.y, step.x) if by_columns else step)
	_shading.set_shader_parameter("lines_are_columns", by_columns)
	queue_redraw()
