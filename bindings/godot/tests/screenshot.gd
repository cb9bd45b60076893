extends SceneTree
# Plays the demo for a moment, and saves the window.


func _initialize() -> void:
	var demo: Node2D = load("res://main.tscn").instantiate()
	root.add_child(demo)
	await process_frame
	var ground: TileMapLayer = demo.get_node("Ground")
	demo.call("send_party", ground.map_to_local(Vector2i(26, 11)))
	for frame in 105:
		await process_frame
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0]))
