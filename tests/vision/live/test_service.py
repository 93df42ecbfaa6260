"""The camera service, with cameras that come and go."""

import threading
import time
from dataclasses import replace

import numpy as np
import pytest

from parlour.errors import InputError
from parlour.vision.calibration_file import save_calibration
from parlour.vision.live.capture import Capture
from parlour.vision.live.service import CameraService, Listener
from parlour.vision.live.sources import Unavailable
from parlour.vision.motion.reports import Pieces, ShotDue
from parlour.vision.motion.tracker import Tracker
from tests.support.encoding import noisy
from tests.support.filming import calibration, calibration_file, shot_frames, write_video
from tests.support.waiting import eventually
from tests.support.webcam import NetworkCamera, Webcam


class Reel:
    """Gives some frames as fast as they are taken, and is then lost for good."""

    name, notes = "the reel", ()

    def __init__(self, frames, is_live=False):
        self._frames, self.is_live = iter(frames), is_live

    def frames(self, size, stop):
        yield from self._frames
        raise Unavailable("the reel has run out")


class Heard(Listener):
    def __init__(self, service):
        self.calls, self.states, self.details = [], [], []
        service.listeners.append(self)

    def reported(self, report):
        self.calls += [] if isinstance(report, Pieces) else [report]

    def changed(self, status):
        self.states.append(status.state)
        self.details.append(status.detail)


def becomes(service, state, detail=""):
    eventually(lambda: service.status.state == state and detail in service.status.detail)


def watch(frames, folder):
    service = CameraService(Reel(frames), calibration_file(folder))
    heard = Heard(service)
    with service:
        eventually(lambda: "tracking" in heard.states)
        becomes(service, "offline", "run out")
    return heard


def test_live_frames_get_the_call_that_the_tracker_alone_gives(tmp_path):
    heard, tracker = watch(shot_frames(), tmp_path), Tracker(calibration())
    alone = [report for frame in shot_frames() for report in tracker.feed(*frame) if not isinstance(report, Pieces)]
    assert [call.event() for call in heard.calls] == [call.event() for call in alone]
    assert [call.event()["type"] for call in alone] == ["shot"]
    assert heard.states[heard.states.index("tracking") - 1 :][:3] == ["ready", "tracking", "ready"]


def test_a_camera_that_disappears_during_a_shot_leaves_no_fair_call(tmp_path):
    [call] = watch(shot_frames()[:42], tmp_path).calls
    assert call.reason == "The camera stopped during the shot."


def test_a_usb_camera_is_picked_up_whenever_it_is_plugged_in(tmp_path):
    webcam = Webcam(tmp_path, calibration().empty)
    webcam.node.unlink()
    with CameraService(webcam.device(), calibration_file(tmp_path)) as service:
        for _ in range(2):
            becomes(service, "offline", "is not plugged in")
            assert service.latest_frame() is None
            webcam.node.touch()
            becomes(service, "ready")
            webcam.node.unlink()


def test_a_stream_is_picked_up_again_and_its_password_is_not_told(tmp_path, capfd):
    with NetworkCamera(calibration().empty) as camera, CameraService(camera.url, calibration_file(tmp_path)) as service:
        becomes(service, "ready")
        camera.is_on = False
        becomes(service, "offline", "***@127.0.0.1")
        camera.is_on = True
        becomes(service, "ready")
    assert "secret" not in "".join(capfd.readouterr())


def test_a_stream_that_changes_size_is_judged_whenever_the_size_is_right(tmp_path):
    empty = calibration().empty
    with NetworkCamera(empty[:240, :320]) as camera, CameraService(camera.url, calibration_file(tmp_path)) as service:
        for _ in range(2):
            becomes(service, "offline", "320x240")
            camera.image = empty
            becomes(service, "ready")
            camera.image = empty[:240, :320]


def test_a_camera_that_is_slow_and_then_freezes_is_shown_as_each(tmp_path):
    images, start = noisy(calibration().empty, 2), time.monotonic()
    frames = [(start + second, images[min(second, 5) % 2]) for second in range(15)]
    service = CameraService(Reel(frames, is_live=True), calibration_file(tmp_path))
    heard = Heard(service)
    with service:
        eventually(lambda: any("frozen" in detail for detail in heard.details))
    assert heard.states[heard.states.index("ready") :][:3] == ["ready", "too_slow", "offline"]


def test_what_is_due_reaches_the_tracker_at_its_own_frame_and_outlives_a_new_calibration(tmp_path, monkeypatch):
    told = []
    monkeypatch.setattr(Tracker, "expect", lambda tracker, due: due and told.append((tracker, due, time.monotonic())))
    with CameraService(Webcam(tmp_path, calibration().empty).device(), calibration_file(tmp_path)) as service:
        becomes(service, "ready")
        service.expect(due := ShotDue(time.monotonic() + 0.3, "run"))
        eventually(lambda: told)
        calibration_file(tmp_path)
        eventually(lambda: len(told) == 2)
    (first, first_due, heard_at), (second, second_due, _) = told
    assert first is not second
    assert first_due == second_due == due
    assert heard_at >= due.since


def test_each_trouble_is_shown_and_ends_by_itself(tmp_path):
    empty = calibration().empty
    webcam = Webcam(tmp_path, empty)
    troubles = [
        (empty // 16, "too_dark", "turn on a lamp"),
        (np.full_like(empty, 120), "blocked", "in front of the camera"),
        (np.random.default_rng(0).integers(0, 255, empty.shape, np.uint8), "moved", "calibrate again"),
        (empty[:240, :320], "offline", "320x240, but the calibration was made at 1120x400"),
    ]
    with CameraService(webcam.device(), calibration_file(tmp_path)) as service:
        for image, state, detail in troubles:
            webcam.image = image
            becomes(service, state, detail)
            webcam.image = empty
            becomes(service, "ready")


def test_a_tracker_that_keeps_failing_is_shown_and_logged_once(tmp_path, monkeypatch, caplog):
    with CameraService(Webcam(tmp_path, calibration().empty).device(), calibration_file(tmp_path)) as service:
        becomes(service, "ready")
        with monkeypatch.context() as patch:
            patch.setattr(Tracker, "watch", lambda *_: 1 / 0)
            becomes(service, "offline", "Not judging")
        becomes(service, "ready")
    assert caplog.text.count("could not be tracked") == 1


def test_no_call_comes_from_a_frame_that_the_tracker_was_in_no_hurry_for():
    tracker, waits_s, calls = Tracker(calibration()), [], []
    for seconds, image in shot_frames():
        waits_s.append(tracker.idle_until - seconds)
        calls += [waits_s[-1] for report in tracker.feed(seconds, image) if not isinstance(report, Pieces)]
    assert [wait_s <= 0 for wait_s in calls] == [True]
    assert sum(wait_s > 0 for wait_s in waits_s) > len(waits_s) / 2


def test_a_calibration_that_was_made_through_another_camera_is_refused(tmp_path):
    folder, file = tmp_path / "v4l/by-id", tmp_path / "calibration"
    folder.mkdir(parents=True)
    device = Webcam(folder, calibration().empty).device()
    save_calibration(replace(calibration(), camera_name="/dev/v4l/by-id/usb-Other-video-index0"), file)
    with CameraService(device, file) as service:
        becomes(service, "offline", "another camera")
        save_calibration(replace(calibration(), camera_name=device.name), file)
        becomes(service, "ready")


def test_it_serves_previews_until_there_is_a_calibration_and_keeps_the_last_good_one(tmp_path, caplog):
    with CameraService(Webcam(tmp_path, calibration().empty).device(), tmp_path / "calibration") as service:
        becomes(service, "offline", "not calibrated")
        assert service.latest_frame().shape == calibration().empty.shape
        calibration_file(tmp_path)
        becomes(service, "ready")
        (tmp_path / "calibration").write_text("half a file")
        eventually(lambda: str(tmp_path / "calibration") in caplog.text)
        assert service.calibration.table == calibration().table


def test_a_video_is_played_in_real_time(tmp_path):
    with CameraService(None, calibration_file(tmp_path)) as service:
        video, began = write_video(tmp_path / "still.avi", shot_frames()[:16]), time.monotonic()
        service.select(str(video))
        becomes(service, "offline", "has ended")
        assert time.monotonic() - began >= 0.5


def test_a_video_of_another_size_is_refused_at_the_start(tmp_path):
    video = write_video(tmp_path / "small.avi", [(0, calibration().empty[:240, :320])] * 3)
    with pytest.raises(InputError, match=r"small.avi: the picture is 320x240"):
        CameraService(str(video), calibration_file(tmp_path)).__enter__()


def test_a_reader_that_stalls_for_seconds_loses_no_jpeg(tmp_path):
    image, came = noisy(np.full((720, 1280, 3), 128, np.uint8), 1)[0], []
    capture = Capture(Webcam(tmp_path, image).device(), (1280, 720), came.append)
    eventually(lambda: len(came) > 40)
    taken = [capture.take(1) for _ in range(40)]
    capture.close()
    assert (taken, capture.dropped) == (came[:40], 0)


def test_a_slow_reader_gets_fewer_frames_and_always_the_newest():
    image, ended = np.zeros((1080, 1920, 3), np.uint8), threading.Event()

    def frames():
        yield from ((number, image) for number in range(100))
        ended.set()

    capture = Capture(Reel(frames(), is_live=True), (1920, 1080), lambda frame: None)
    assert ended.wait(30)
    times = [frame.time for frame in iter(lambda: capture.take(0), None)]
    capture.close()
    assert (times[-1], len(times) + capture.dropped) == (99, 100)
    assert len(times) <= 16
