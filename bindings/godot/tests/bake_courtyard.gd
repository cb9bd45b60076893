extends SceneTree
# Makes the file that the manual opens.


func _initialize() -> void:
	var map := WaysmithMap.open(load("res://courtyard.wslevel"))
	var file := FileAccess.open("res://courtyard.wsnav", FileAccess.WRITE)
	file.store_buffer(Waysmith.read_blob(Waysmith.bake(map.navigation, Callable())))
	quit()
