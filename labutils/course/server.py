"""A Jupyter server extension, which installing the course switches on in its environment."""

import asyncio
import json
from typing import Any

import zmq
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

SECONDS_BEFORE_BUSY = 0.25


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once, and calls the kernel busy with a widget only if that lasts.

    TCP would hold a small message for up to 40 ms, to bundle it. And JupyterLab spends longer on
    its busy signs, in the toolbar, the status bar and the tab's icon, than on an explorer's frame.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._held: dict[str, asyncio.TimerHandle] = {}  # by the id of the widget's message

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def disconnect(self) -> Any:
        while self._held:
            self._held.popitem()[1].cancel()
        return super().disconnect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        send = super().handle_outgoing_message
        parts: list[Any] = self.session.feed_identities(outgoing_msg)[1]
        _, header, parent, _, content = parts[:5]
        if json.loads(header)["msg_type"] == "status":
            request, state = json.loads(parent), json.loads(content)["execution_state"]
            if state == "busy" and request.get("msg_type") == "comm_msg":
                later = asyncio.get_running_loop().call_later
                self._held[request["msg_id"]] = later(
                    SECONDS_BEFORE_BUSY, send, stream, outgoing_msg
                )
                return
            if held := self._held.pop(request.get("msg_id"), None):
                held.cancel()
        send(stream, outgoing_msg)


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Make sliders prompt, and encrypt the kernels' traffic. The user's own choices stay."""
    if server.kernel_websocket_connection_class is ZMQChannelsWebsocketConnection:
        server.web_app.settings["kernel_websocket_connection_class"] = PromptConnection
    kernels: Any = server.kernel_manager
    chosen = any("transport_encryption" in server.config[name] for name in kernels.section_names())
    if zmq.has("curve") and not chosen:
        kernels.transport_encryption = "auto"
