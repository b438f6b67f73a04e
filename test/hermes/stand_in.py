"""Loads a plugin as Hermes does, and prints what each hook that it registered gives for one reply."""

import importlib.util
import json
import sys
import types

folder, known_hooks, text = sys.argv[1:]

loader = types.ModuleType("hermes_cli.plugins")
vars(loader)["VALID_HOOKS"] = set(known_hooks.split(","))
sys.modules["hermes_cli.plugins"] = loader

hooks = {}
spec = importlib.util.spec_from_file_location("copydesk", f"{folder}/__init__.py")
plugin = importlib.util.module_from_spec(spec)
spec.loader.exec_module(plugin)
plugin.register(types.SimpleNamespace(register_hook=hooks.__setitem__))

common = {"session_id": "s", "platform": "telegram"}
arguments = {
    "transform_llm_output": {"response_text": text, "model": "m", "telemetry_schema_version": 1},
    "pre_gateway_text_send": {"text": text, "chat_id": "42", "mode": "streaming", "finalize": True},
}
print(json.dumps({name: callback(**common, **arguments[name]) for name, callback in hooks.items()}))
