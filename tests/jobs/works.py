"""Work for the tests to submit. Workers import it by name."""

import os
import signal

from backend.messages.errors import InputError


def add(report, a, b):
    os.write(1, b"noise from a C library\n")
    report({"half": a})
    return a + b, os.getpid()


def hang(report):
    report(os.getpid())
    sum(range(10**18))  # never lets go of the interpreter lock


def sleep(report):
    report(os.getpid())
    signal.pause()


def crash(_report):
    os.kill(os.getpid(), signal.SIGKILL)


def refuse(_report):
    raise InputError("The arm has no gripper.")
