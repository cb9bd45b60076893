extends SceneTree
# Plays the demo, and saves its window in the file that each line of standard input names.

var _reader := Thread.new()


func _initialize() -> void:
	root.add_child(load("res://main.tscn").instantiate())
	while true:
		_reader.start(OS.read_string_from_stdin.bind(4096))
		while _reader.is_alive():
			await process_frame
		var file: String = _reader.wait_to_finish().strip_edges()
		if file.is_empty():
			break
		if file.is_relative_path():
			file = OS.get_environment("PICTURES_FOLDER").path_join(file)
		await RenderingServer.frame_post_draw
		if root.get_texture().get_image().save_png(file) == OK:
			print("Saved ", file)
	quit()
