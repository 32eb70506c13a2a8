import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import soda
from soda.server import served
from soda.server.served import OverloadError, ServedModel
from tools.serving import serving


def test_a_crowd_gets_right_answers_or_503_and_other_models_go_on(teacher):
    busy = {"model": "teacher", "text": ["fly from Rome to Lyon " * 5] * 256}
    with (
        serving("sample", teacher, "--threads=1", "--queue=1") as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        expected = client.post("/parse", json=busy).json()
        with ThreadPoolExecutor(16) as pool:
            crowd = pool.map(lambda _: client.post("/parse", json=busy), range(32))
            assert client.post("/parse", json={"text": "lights off"}).status_code == 200
            assert client.get("/health").status_code == 200
            answers = list(crowd)
        assert client.post("/parse", json=busy).json() == expected
    assert {answer.status_code for answer in answers} == {200, 503}
    assert all(answer.json() == expected or answer.headers["Retry-After"] == "1" for answer in answers)
    assert server.log == ""


def test_a_request_whose_turn_does_not_come_is_shed_while_the_model_is_still_busy(monkeypatch):
    monkeypatch.setattr(served, "LONGEST_WAIT", 0.05)
    model, release = ServedModel("slow", soda.load("sample"), 0, queue=1, threads=1), threading.Event()

    async def requests():
        first = asyncio.create_task(model.run(lambda: release.wait(10)))
        await asyncio.sleep(0)
        with pytest.raises(OverloadError):
            await model.run(lambda: "second")
        release.set()
        return await asyncio.gather(first, model.run(lambda: "third"))

    assert asyncio.run(requests()) == [True, "third"]
