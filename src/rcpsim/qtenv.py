"""Opens a config in Qtenv, with the network's canvas filling the screen."""

import os
import subprocess
import tempfile
from pathlib import Path

from screeninfo import ScreenInfoError, get_monitors

from rcpsim.errors import FailureError
from rcpsim.omnet.config import Config
from rcpsim.omnet.ned import simple_name
from rcpsim.omnet.own_types import own_ned_folders
from rcpsim.omnet.values import quote
from rcpsim.programs import inet_prerequisites, opp_run_command

# The pictures are drawn for this screen, and are zoomed to fit any other.
_PLAIN_SCREEN = (1280, 800)
_TITLE_BAR = 30
_TOOLBARS = 130


def show(config: Config) -> None:
    """Qtenv keeps its layout in the home folder. It gets a temporary one, so that the user's own layout stays."""
    opp_run = opp_run_command(inet_prerequisites(), (folder.absolute() for folder in own_ned_folders(config)))
    command = [*opp_run, "-u", "Qtenv", "-f", str(config.ini.path.absolute()), "-c", config.name]
    network = simple_name(config.runs[0].variables["network"])
    with tempfile.TemporaryDirectory(prefix="rcpsim-qtenv-") as home:
        (Path(home) / ".qtenvrc").write_text(_preferences(network, *_screen_size()), encoding="utf-8")
        environment = {"XAUTHORITY": str(Path.home() / ".Xauthority")} | dict(os.environ) | {"HOME": home}
        # The picture's text is sized in points, so its layout holds for one resolution of fonts.
        environment.setdefault("QT_FONT_DPI", "96")
        command += ["-r", "0", f"--result-dir={quote(f'{home}/results')}"]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise FailureError(f"Qtenv failed. Was OMNeT++ built with it?\n{(done.stderr or done.stdout).strip()}")


def _screen_size() -> tuple[int, int]:
    try:
        monitor = max(get_monitors(), key=lambda monitor: bool(monitor.is_primary))
    except (ScreenInfoError, ValueError):
        return _PLAIN_SCREEN
    return monitor.width, monitor.height


def _preferences(network: str, width: int, height: int) -> str:
    zoom = min(width / _PLAIN_SCREEN[0], (height - _TOOLBARS) / (_PLAIN_SCREEN[1] - _TOOLBARS))
    return f"""\
[General]
mainwindow-geom=@Rect(0 {_TITLE_BAR} {width} {height - _TITLE_BAR})
mainwin-bottom-splittersizes=0, {width}
mainwin-right-splitter-orientation=vert
mainwin-right-splittersizes-vert={height}, 0
display-timeline=false
display-statusdetails=false
confirm-exit=false
animation_enabled=false
nexteventmarkers=false
event_banners=false
init_banners=false
loglevel=OFF

[InspectorPreferences]
type2-embedded-{network}-zoomfactor={zoom:.3f}
type2-embedded-{network}-iconscale={zoom:.3f}
"""
