"""Work that a worker process can import. The caller's is slow, so that workers get their share."""

import logging
import os
import signal
import time


def here(number):
    time.sleep(0.005)
    return number, os.getpid()


def talking(number):
    print("a stray line")
    logging.getLogger("bioglean.toy").warning("%d is 100%% done", number)
    return number, os.getpid()


def killed(number):
    os.kill(os.getpid(), signal.SIGKILL)


def failing(number):
    raise ValueError("no luck")


class Unreadable:
    def __reduce__(self):
        return failing, (0,)


def made(name):
    return globals()[name]
