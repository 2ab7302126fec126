import os
import signal
from concurrent.futures import BrokenExecutor
from functools import partial

from gridwright.pool import run_tasks

DIE = f"import os; os.kill(os.getpid(), {signal.SIGKILL:d})"
DIE_ONCE = f"import os\nif not os.path.exists('died'): open('died', 'w').close(); exec({DIE!r})"


def test_a_killed_worker_costs_its_task_one_more_try_and_the_others_nothing(scratch):
    tasks = {
        "unlucky": partial(exec, DIE_ONCE, {}),
        "doomed": partial(exec, DIE, {}),
        "later": os.getpid,
    }
    ended = dict(run_tasks(tasks, at_once=1, executor=None, stop=None))
    assert (scratch / "died").exists()
    assert ended["unlucky"].exception() is None
    assert isinstance(ended["doomed"].exception(), BrokenExecutor)
    assert ended["later"].result() != os.getpid()
