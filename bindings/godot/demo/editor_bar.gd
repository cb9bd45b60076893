extends HBoxContainer
## Listens for Waysmith's editor in a debug build, and shows what the editor must be told.
##
## After "--" on the command line, --port=N and --token=TEXT replace 7477 and a random token.

## 0 for 7477, or -1 for any that is free.
@export var port := 0

var _world: WaysmithWorld

@onready var _state: Label = $State
@onready var _copy: Button = $Copy


func _process(_delta: float) -> void:
	if _copy.visible:
		var news := "An editor is attached" if _world.is_editor_attached() else "Editors can attach"
		var link := [news, _world.get_editor_address(), _world.get_editor_token()]
		_state.text = "%s at %s\nToken: %s" % link


func listen(world: WaysmithWorld) -> void:
	_world = world
	var token := ""
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--port="):
			port = argument.trim_prefix("--port=").to_int()
		elif argument.begins_with("--token="):
			token = argument.trim_prefix("--token=")
	if world.listen_for_editor(port, token):
		token = world.get_editor_token()
		print("Waysmith: listening at %s with the token %s" % [world.get_editor_address(), token])
		_copy.pressed.connect(DisplayServer.clipboard_set.bind(token))
		_copy.show()
	elif OS.is_debug_build():
		_state.text = "No editor can attach. Godot's output says why."
