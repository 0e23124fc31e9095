"""Jobs for the tests of workers. A spawned process imports this module, so it imports little."""

import os
import time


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
