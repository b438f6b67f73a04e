"""Applies Copydesk's outbound rules to what Hermes sends. `copydesk connect --hermes` installs it."""

from __future__ import annotations

import importlib
import json
import logging
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

SEND_EVENT = "pre_gateway_text_send"
WITHHELD = "[Copydesk withheld this message.]"

# Hermes gives a callback 30 seconds, and then skips the plugin for a minute.
TIMEOUT_SECONDS = 25

logger = logging.getLogger("copydesk")


class PluginContext(Protocol):
    def register_hook(self, name: str, callback: Callable[..., Any]) -> None: ...


def register(ctx: PluginContext) -> None:
    """Registers one hook only, so that no reply is judged twice."""
    if hermes_knows(SEND_EVENT):
        ctx.register_hook(SEND_EVENT, on_text_send)
    else:
        ctx.register_hook("transform_llm_output", on_llm_output)


def hermes_knows(hook: str) -> bool:
    try:
        return hook in importlib.import_module("hermes_cli.plugins").VALID_HOOKS
    except (ImportError, AttributeError):
        return False


def on_text_send(**event: Any) -> dict[str, Any]:
    answer = ask_copydesk(event) if event.get("finalize", True) else {}
    return answer or {"action": "allow"}


def on_llm_output(
    response_text: str = "", session_id: Any = None, platform: Any = None, **_: Any
) -> str | None:
    answer = ask_copydesk(
        {
            "platform": platform,
            "session_id": session_id,
            "chat_id": None,
            "text": response_text,
            "mode": "non_streaming",
            "is_edit": False,
            "finalize": True,
        }
    )
    # This hook cannot suppress a reply, and to Hermes an empty string means "unchanged".
    return str(answer.get("text") or WITHHELD) if answer else None


def ask_copydesk(event: dict[str, Any]) -> dict[str, Any]:
    """Gives a rewrite, a block, or nothing. A failure is logged, and delivery goes on."""
    try:
        install = json.loads(Path(__file__).with_name("install.json").read_text(encoding="utf-8"))
        payload = {**event, "hook_event_name": SEND_EVENT, "cwd": os.getcwd()}
        finished = subprocess.run(
            install["command"],
            input=json.dumps(payload, default=str).encode(),
            env={**os.environ, "CLAUDE_CONFIG_DIR": install["configDir"]},
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=True,
        )
        answer: dict[str, Any] = json.loads(finished.stdout or b"{}")
    except (OSError, ValueError, KeyError, subprocess.SubprocessError) as error:
        logger.warning("Copydesk could not check a message: %s", error)
        return {}
    return answer if answer.get("action") in ("rewrite", "block") else {}
