import os
import signal
import time
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread

from distributed import Client

from gridwright.exit_codes import ExitCode
from gridwright.models.budget import Options
from gridwright.runner import RunTask, run_tasks


def values_of(works, executor=None, stop=None):
    tasks = {name: RunTask(name, work) for name, work in works.items()}
    ended = run_tasks(tasks, Options(workers=1), executor, stop)
    return {name: outcome.value for name, outcome in ended}


def wait_until_there_is(path):
    for _ in range(6000):
        if path.exists():
            return
        time.sleep(0.01)
    raise TimeoutError(path)


def test_a_killed_worker_costs_its_task_one_more_try_and_the_others_nothing(scratch):
    def die(**_):
        os.kill(os.getpid(), signal.SIGKILL)

    def die_once(**_):
        if not Path("died").exists():
            Path("died").touch()
            die()
        return "done"

    lock = Lock()
    works = {"unlucky": die_once, "doomed": die, "unsendable": lambda **_: lock.locked()}
    ended = values_of(works | {"later": lambda **_: os.getpid()})
    assert (scratch / "died").exists()
    assert ended["unlucky"] == "done"
    assert ended["doomed"].code is ExitCode.INTERNAL_ERROR
    assert ended["doomed"].message.startswith("doomed: the process that was solving it was killed")
    assert ended["unsendable"].code is ExitCode.BAD_INPUT
    assert "cannot be sent to another process" in ended["unsendable"].message
    assert isinstance(ended["later"], int)
    assert ended["later"] != os.getpid()


def test_a_stop_on_dask_lets_the_running_task_finish_and_begins_no_other(scratch):
    class Stop(Event):
        """The running task is released only after the runner has acted on the stop."""

        was_seen = False

        def is_set(self):
            if self.was_seen:
                (scratch / "released").touch()
            self.was_seen = super().is_set()
            return self.was_seen

    def work(name, **_):
        (scratch / "begun").touch()
        wait_until_there_is(scratch / "released")
        return name

    stop = Stop()
    Thread(target=lambda: (wait_until_there_is(scratch / "begun"), stop.set())).start()
    alone = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "protocol": "tcp"}
    with Client(**alone, host="127.0.0.1", dashboard_address=None) as client:
        ended = values_of(
            {name: partial(work, name) for name in "abc"}, client.get_executor(), stop
        )
    finished = [name for name, value in ended.items() if value == name]
    assert len(finished) == 1
    assert [ended[name].code for name in ended if name not in finished] == [
        ExitCode.INTERRUPTED
    ] * 2
