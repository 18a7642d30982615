"""How JupyterLab's server talks to the browser when `labutils start` launches it."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a small one for up to 40 ms, to bundle it."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
