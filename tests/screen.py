"""A virtual screen, on which tests use Qtenv as a person would."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager

TOOLS = ("Xvfb", "xdotool", "import", "convert")


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


@contextmanager
def running(command, **options):
    process = subprocess.Popen(list(map(str, command)), start_new_session=True, **options)
    try:
        yield process
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def virtual_screen(width, height):
    # Else Xvfb resets whenever its only client, a polling xdotool, leaves, and drops one that is just connecting.
    command = ["Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{width}x{height}x24"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server, server.stdout:
        yield Screen(f":{server.stdout.readline().strip()}")


class Screen:
    def __init__(self, display):
        self.environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False).stdout

    def windows(self, title):
        return self.xdotool("search", "--onlyvisible", "--name", title).split()

    def press(self, window, *keys):
        # With no window manager nothing else hands out the focus.
        self.xdotool("windowfocus", "--sync", window, "key", *keys)

    def double_click(self, x, y):
        self.xdotool("mousemove", x, y, "click", "--repeat", 2, "--delay", 60, 1)

    def capture(self, file):
        subprocess.run(["import", "-window", "root", file], env=self.environment, check=True)
        return file


def count_pixels(picture, colour, crop):
    """`crop` is ImageMagick's WxH+X+Y."""
    raw = subprocess.run(
        ["convert", picture, "-crop", crop, "-depth", "8", "rgb:-"], capture_output=True, check=True
    ).stdout
    return sum(raw[i : i + 3] == bytes(colour) for i in range(0, len(raw), 3))
