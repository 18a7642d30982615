"""What the server passes on to the browser."""

import asyncio

import pytest
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from labutils.course import server


@pytest.mark.parametrize(
    ("request_type", "lasts", "expected"),
    [
        ("comm_msg", False, ["idle"]),
        ("comm_msg", True, ["busy", "idle"]),
        ("execute_request", False, ["busy", "idle"]),
    ],
)
def test_only_a_widgets_short_work_is_not_announced(request_type, lasts, expected, monkeypatch):
    session, sent = Session(), []
    monkeypatch.setattr(server, "SECONDS_BEFORE_BUSY", 0)
    monkeypatch.setattr(
        ZMQChannelsWebsocketConnection,
        "handle_outgoing_message",
        lambda self, stream, parts: sent.append(session.unpack(parts[-1])["execution_state"]),
    )

    async def work():
        connection, request = server.PromptConnection(session=session), session.msg(request_type)
        for state in ("busy", "idle"):
            status = session.msg("status", {"execution_state": state}, request)
            connection.handle_outgoing_message("iopub", session.serialize(status))
            if lasts or state == "idle":
                await asyncio.sleep(0.01)

    asyncio.run(work())
    assert sent == expected
