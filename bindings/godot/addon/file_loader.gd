@tool
class_name WaysmithFileLoader
extends ResourceFormatLoader
## Loads a [WaysmithFile]. Godot finds it by its class name, so there is no plugin to enable.


func _get_recognized_extensions() -> PackedStringArray:
	return ["wsnav", "wslevel"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if _is_ours(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "WaysmithFile" if _is_ours(path) else ""


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache: int) -> Variant:
	var file := WaysmithFile.new()
	file.bytes = FileAccess.get_file_as_bytes(path)
	file.is_baked = path.get_extension().to_lower() == "wsnav"
	if FileAccess.get_open_error() != OK:
		return FileAccess.get_open_error()
	return file


func _is_ours(path: String) -> bool:
	return path.get_extension().to_lower() in _get_recognized_extensions()
