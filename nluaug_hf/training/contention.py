"""Keep a step quick on a CPU when another program takes some of the cores.

torch's threads meet after every operation, and GNU OpenMP has them wait by spinning for
milliseconds. That is fastest on an idle machine. On a busy one, a spinning thread holds the very
core that the thread it waits for needs, and a step takes several times as long.

The setting for this is read only when torch loads. But OpenMP also stops spinning in a process with
more of its threads than cores (see GOMP_SPINCOUNT in its manual), which idle threads can bring
about at any time. The work is shared out as before, so the results do not change.
"""

import math
import os
import threading
import time
from typing import Any, Self

import torch
from transformers import TrainerCallback

# Spinning threads use all their cores' time, so a step that got this much less was kept waiting.
_LOST_CORES = 0.3
_MAX_IDLE_TEAMS = 16


class ShareCores(TrainerCallback):
    """Stops the spinning from the first step that lost time, until this context ends."""

    def __init__(self) -> None:
        self.ended = threading.Event()
        self.idlers: list[threading.Thread] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.ended.set()
        for idler in self.idlers:
            idler.join()

    def on_step_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.began = time.perf_counter(), time.process_time()

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        threads = torch.get_num_threads()
        if self.idlers or threads == 1 or args.device.type != "cpu":
            return
        cores_used = (time.process_time() - self.began[1]) / (time.perf_counter() - self.began[0])
        if threads - cores_used > _LOST_CORES:
            # Each Python thread that uses torch gets a team of its own, of which it is a member.
            teams = math.ceil(((os.cpu_count() or 1) + 1 - threads) / (threads - 1))
            for _ in range(min(teams, _MAX_IDLE_TEAMS)):
                self.idlers.append(threading.Thread(target=self._hold_a_team, daemon=True))
                self.idlers[-1].start()

    def _hold_a_team(self) -> None:
        # Large enough for torch to share it out, which starts the team.
        torch.ones(1 << 22).add_(1)
        self.ended.wait()
