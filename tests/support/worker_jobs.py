"""Jobs for the tests of workers. A spawned process imports this module, so it imports little."""

import gc
import os
import time
from multiprocessing.connection import Connection


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return os.getpid()


def fail(kind, *arguments):
    raise kind(*arguments)


def wait_for(signal_file, begun):
    with begun.open("a") as log:
        print(signal_file.name, file=log)
    while not signal_file.exists():
        time.sleep(0.005)


def die_once_while_answering(marker):
    """It leaves the start of a long answer in its pipe, as a process does that is killed while it writes."""
    if marker.exists():
        return "whole"
    marker.touch()
    for pipe in (one for one in gc.get_objects() if isinstance(one, Connection) and one.writable and not one.closed):
        os.write(pipe.fileno(), (1_000_000).to_bytes(4) + b"the first few bytes")
    os._exit(1)
