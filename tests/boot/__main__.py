"""Follows docs/hosting.md on a Lite and on a desktop machine. `python -m tests.boot [lite|desktop]` runs one."""

import json
import re
import shutil
import subprocess
import sys
import time
import uuid

import numpy as np

from tests.boot import disks
from tests.boot.disks import USER
from tests.boot.machine import Machine

INSTALL = 'sudo "$(which parlour)" service install'
# Of 32,767.
AUDIBLE = 300


def get(machine, route):
    """None unless all is well. Bash does it, since Python takes seconds to start here."""
    request = f"GET {route} HTTP/1.0\\r\\nHost: 127.0.0.1\\r\\n\\r\\n"
    _, printed = machine.attempt(f"exec 3<>/dev/tcp/127.0.0.1/8000 && printf '{request}' >&3 && timeout 60 cat <&3")
    head, _, body = printed.partition("\r\n\r\n")
    return json.loads(body) if head.startswith("HTTP/1.1 200") else None


def send(machine, url, **event):
    """Under emulation the command may lose patience. With its id, the event counts once however often it is sent."""
    command = f"parlour send --broker {url} '{json.dumps({'id': uuid.uuid4().hex, **event})}'"
    machine.wait_for(f"an answer to {event}", lambda: machine.succeeds(command, USER))


def roots_files(machine):
    return machine.run(f"find /home/{USER} -user root")


def shows_the_field(picture):
    """A tenth of the screen is green, which no console, splash screen, desktop or error page is."""
    blue, green, red = np.moveaxis(picture.astype(int), 2, 0)
    return ((green > red + 20) & (green > blue + 10)).mean() > 0.1


def check_everything_runs(machine, url, moment):
    machine.wait_for("the host and its broker", lambda: get(machine, "/healthz"))
    assert machine.run("ps -o user= -C mosquitto") == USER
    assert machine.succeeds("ss -ltn | grep 0.0.0.0:1883")
    machine.wait_for("the scoreboard", lambda: shows_the_field(machine.screen(moment)))

    def is_heard():
        heard = len(machine.sound())
        send(machine, url, type="calls", offense="run", defense="pass")
        time.sleep(20)
        is_audible = np.abs(machine.sound()[heard:].astype(int)).max(initial=0) > AUDIBLE
        send(machine, url, type="undo")
        return is_audible

    machine.wait_for("a sound, with nothing clicked", is_heard)
    assert machine.succeeds("systemctl is-active avahi-daemon")
    assert not machine.run("systemctl --failed --no-legend")
    assert not roots_files(machine)


def install(machine):
    """Returns the address of the console's login."""
    machine.type("./uv venv --quiet --allow-existing --python /usr/bin/python3 parlour")
    machine.type("./uv pip install --quiet --offline --no-deps --python parlour wheel/*.whl")
    status, printed = machine.attempt(INSTALL, USER)
    assert status == 2, printed
    assert "takes port 1883" in printed
    assert not roots_files(machine)
    printed = machine.type("parlour broker setup")
    assert "/usr/sbin/mosquitto -c" in printed
    print(machine.type(INSTALL))
    machine.wait_for("the host and its broker", lambda: get(machine, "/healthz"))
    return re.search(r"mqtt://main-console\S+", printed)[0]


def check_nothing_is_given_away(machine):
    code = get(machine, "/api/join")["owner_code"]
    assert code in machine.type("parlour code")
    assert code not in machine.run("journalctl")
    machine.attempt('sudo "$(which parlour)" doctor --data ~/.local/share/parlour --report', USER)
    report = machine.type("cat parlour-report-*.txt")
    (machine.folder / "report.txt").write_text(report)
    assert "Started parlour.service" in report
    passwords = json.loads(machine.type("cat .config/parlour/mosquitto/logins.json"))["passwords"].values()
    assert not [secret for secret in (code, *passwords) if secret in report]
    assert not roots_files(machine)


def follow_the_manual(machine, has_desktop):
    desktop_runs = "pgrep -x openbox"
    if has_desktop:
        machine.wait_for("the desktop", lambda: machine.succeeds(desktop_runs))
    assert not shows_the_field(machine.screen("before"))
    url = install(machine)
    send(machine, url, type="new_game")
    check_everything_runs(machine, url, "installed")
    check_nothing_is_given_away(machine)
    yield "installed: the broker, the host and the kiosk run, with sound"

    for home, how, stop in ((14, "power cut", machine.pull_plug), (17, "reboot", machine.shut_down)):
        send(machine, url, type="correction", score={"home": home, "away": 3})
        stop()
        machine.power_on()
        check_everything_runs(machine, url, how.replace(" ", "-"))
        assert get(machine, "/api/tables/main/state")["score"] == {"home": home, "away": 3}
        assert not machine.succeeds(desktop_runs)
        yield f"after a {how}: the same, and the game goes on"

    machine.type('sudo "$(which parlour)" service remove')
    assert not machine.succeeds("sleep 2; ps -eo comm= | grep -E 'cage|chromium|parlour|mosquitto'")
    machine.shut_down()
    machine.power_on()
    assert machine.run("ps -o user:20= -C mosquitto") == "mosquitto"
    if has_desktop:
        machine.wait_for("the desktop", lambda: machine.succeeds(desktop_runs))
    yield "removed: the machine starts as it did before"


def main(images):
    for image in images:
        debian, folder = disks.debian(image), disks.FOLDER / f"last-{image}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        subprocess.run(["cp", "--sparse=always", debian / "disk", folder / "system"], check=True)
        disks.home(folder / "home")
        print(f"{image}: its screenshots and logs are in {folder}", flush=True)
        with Machine(debian, folder) as machine:
            try:
                for passed in follow_the_manual(machine, image == "desktop"):
                    print(f"{image}: {passed}", flush=True)
            finally:
                (folder / "journal.txt").write_text(machine.run("journalctl --lines 3000"))
        for disk in ("system", "home"):
            (folder / disk).unlink()


if __name__ == "__main__":
    main(sys.argv[1:] or disks.PACKAGES)
