import threading
from types import SimpleNamespace

import pytest
import torch

from nluaug_hf.training import contention


@pytest.mark.parametrize(
    ("threads", "cores", "cores_used", "teams"),
    [(2, 2, 1.95, 0), (2, 2, 1.3, 1), (4, 8, 3.2, 2), (1, 2, 0.5, 0)],
    ids=["idle machine", "one core taken", "two threads a core", "one thread"],
)
def test_spinning_stops_only_once_a_step_lost_time(threads, cores, cores_used, teams, monkeypatch):
    clock = SimpleNamespace(
        perf_counter=iter([0, 1]).__next__, process_time=iter([0, cores_used]).__next__
    )
    monkeypatch.setattr(contention, "time", clock)
    monkeypatch.setattr(torch, "get_num_threads", lambda: threads)
    monkeypatch.setattr(contention.os, "cpu_count", lambda: cores)
    args = SimpleNamespace(device=torch.device("cpu"))
    with contention.ShareCores() as callback:
        callback.on_step_begin(args, None, None)
        callback.on_step_end(args, None, None)
        assert sum(map(threading.Thread.is_alive, callback.idlers)) == teams
    assert not any(map(threading.Thread.is_alive, callback.idlers))
