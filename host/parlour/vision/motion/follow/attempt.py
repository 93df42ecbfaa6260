"""One attempt at a shot, from when it is known to be one until everything in it has stopped."""

from collections.abc import Iterable, Sequence

from parlour.vision.motion.detect.detection import blobs_in
from parlour.vision.motion.detect.overview import Overview
from parlour.vision.motion.follow.layout import DEFENSE, OFFENSE
from parlour.vision.motion.follow.pucks import SHORTEST_REST_S, FollowedPuck, Instruments, PuckState
from parlour.vision.motion.follow.rejoining import owner_of, was_false_start
from parlour.vision.motion.follow.release import free_way_mm, released_puck, was_pushed_again, was_put_down
from parlour.vision.motion.follow.tracing import was_pushed_under
from parlour.vision.motion.follow.tracks import Track
from parlour.vision.motion.plan import Mask
from parlour.vision.motion.resting import Bystander, Resting
from parlour.vision.rest.kinds import KindReading
from parlour.vision.sighting import Piece

_LONGEST_S = 12
# After the pucks stop, the longest wait for a blocker that still rolls or is under a hand, and for a blitz on its way.
_BLOCKER_WAIT_S, _BLITZ_WAIT_S = 1.0, 0.6
# A blitz puck that has been put ready stays for so many seconds within so many millimetres.
_POISED = (0.1, 5.0)
# A blocker still rolls while this share of it changes.
_ROLLING_SHARE = 0.1
# What sets off within this many radii of a puck was struck by it, and not pushed.
_STRUCK_RADII = 3.5
# One that flies off quickly may first be seen this far away.
_BESIDE_RADII = 9
# Fingers and shadows do not look like a puck this many times running.
_LINGERING_SIGHTS = 5
_JUST_RELEASED_S = 0.2
# Two pucks whose forecasts come within this many radii under the bridge may have met there.
_MEETING_RADII = 3
# Nothing can happen to a puck that has this many radii of room at these times from now, unless it is about to stop.
_ROOM_RADII, _AHEAD_S, _NEARLY_STOPPED_MM_S = 4, (-0.1, -0.05, 0, 0.05, 0.1, 0.15), 120


class Attempt:
    def __init__(
        self, puck: FollowedPuck, resting: Sequence[Resting], ended: Iterable[Track], instruments: Instruments
    ) -> None:
        """`ended` are recent tracks, among which a blitz may be that has already gone under the bridge."""
        self.puck, self.instruments = puck, instruments
        self.blitz: FollowedPuck | None = None
        self.released = puck.track.first.time
        is_far = instruments.layout.is_own_side
        self.others = [each for each in ended if each.last.time > self.released and is_far(each.first.place, DEFENSE)]
        self.struck: dict[Track, KindReading] = {}  # the others that set off beside a puck, and their colours
        bystanders = [Bystander(thing, thing.piece, self.released) for thing in resting if thing.piece]
        self.blockers = [each for each in bystanders if each.piece.kind == "blocker"]
        self.leftovers = [each for each in bystanders if each.piece.kind != "blocker"]
        self._no_blitz: set[Track] = set()
        self._forget_where_it_lay(puck)

    @property
    def pucks(self) -> list[FollowedPuck]:
        return [self.puck, self.blitz] if self.blitz else [self.puck]

    @property
    def resting_pucks(self) -> list[Piece]:
        return [puck.piece for puck in self.pucks if puck.piece and puck.state is PuckState.RESTING]

    @property
    def was_no_shot(self) -> bool:
        """It turned out to be a hand, a puck that was only moved about, or the blitz puck on its way to the defense."""
        puck = self.puck
        if self.blitz:
            return False
        if not puck.suits_its_part and puck.reading and puck.reading.possible:
            return True
        is_short = all(self.instruments.layout.is_own_side(each.place, OFFENSE) for each in puck.track.detections)
        if puck.is_false or (is_short and was_pushed_again(puck.track)):
            return True
        has_stopped_short = is_short and puck.state.is_final and puck.state is not PuckState.HIDDEN
        return has_stopped_short and (not puck.piece or was_put_down(puck.track))

    @property
    def undecided_until(self) -> float:
        """Even a puck that is stopped dead must be seen to stay."""
        slide = self.puck.track.onward()
        is_quick = not self.puck.state.is_final and abs(slide.velocity) > _NEARLY_STOPPED_MM_S
        return slide.time + is_quick * SHORTEST_REST_S

    def update(self, overview: Overview, changed: Mask, tracks: list[Track]) -> bool:
        """Take in an overview, and the tracks as they now are. True when there is nothing more to wait for."""
        now, own = overview.time, [puck.track for puck in self.pucks]
        self.others += [track for track in tracks if track not in own and track not in self.others]
        self._rejoin(tracks)
        self._read_struck_things(now)
        self._update_blitz(now)
        for bystander in self.blockers + self.leftovers:
            bystander.watch(overview)
        neighbours = [each.piece for each in self.blockers + self.leftovers if each.is_in_place] + self.resting_pucks
        for puck in self.pucks:
            puck.update(overview, neighbours)

        if now - self.released > _LONGEST_S or self.was_no_shot:
            return True
        if not all(puck.state.is_final for puck in self.pucks) or self._has_false_blitz:
            return False
        waited_s = now - max(puck.ended_at for puck in self.pucks)
        if waited_s < _BLOCKER_WAIT_S and self._has_unsettled_blocker(overview, changed):
            return False
        return waited_s > _BLITZ_WAIT_S or not self._blitz_is_coming(now)

    def is_uneventful(self, now: float) -> bool:
        """Whether the puck slides alone, and clear of everything, for the next moments."""
        puck, tolerances, layout = self.puck, self.instruments.tolerances, self.instruments.layout
        slide = puck.track.onward()
        has_company = self.blitz or self._has_poised_blitz or self._blitz_is_coming(now)
        if has_company or abs(slide.velocity_at(now)) < _NEARLY_STOPPED_MM_S:
            return False
        ahead = [slide.at(now + seconds) for seconds in _AHEAD_S]
        if puck.state is PuckState.UNDER_BRIDGE:
            # Two detections give too rough a speed to say when it will come out.
            return len(puck.track.detections) > 2 and ahead[-1].real < layout.far_x
        lately = puck.track.since(now - tolerances.gap_s)
        if puck.state is not PuckState.SLIDING or len(lately) < 3 or not all(each.is_clear for each in lately):
            return False
        standing, room_mm = [each.place for each in self.blockers + self.leftovers], _ROOM_RADII * tolerances.radius_mm
        return all(
            not layout.is_out_of_sight(place)
            and all(wall.distance(place) > room_mm / 2 for wall in layout.walls)
            and all(abs(place - other) > room_mm for other in standing)
            for place in ahead
        )

    def is_blocker(self, track: Track) -> bool:
        """Whether it has the colour of one that had just left its place."""
        gone = (each for each in self.blockers if not each.is_in_place and each.in_place_at < track.first.time)
        return any(
            track.colour_distance(each.resting.colour) < self.instruments.tolerances.same_puck_levels for each in gone
        )

    def sent_another_out(self, puck: FollowedPuck) -> bool:
        """Whether one puck went under the bridge and another came out."""
        slide = puck.track.onward()
        return any(
            track.first.time > slide.time
            and track.way.real * slide.velocity.real > 0
            and track.longest_smooth_run() > 3
            and free_way_mm(track) > self.instruments.tolerances.radius_mm
            and self.instruments.layout.has_just_come_out(track.backward())
            for track in self.others
        )

    def _rejoin(self, tracks: list[Track]) -> None:
        for track in [track for track in tracks if track in self.others]:
            if puck := owner_of(track, self.pucks, self.instruments):
                if not self.blitz and was_false_start(puck.track, track):
                    puck.track.detections.clear()
                    puck.is_release_seen = was_pushed_under(track, self.instruments.recent, self.instruments.layout)
                puck.track.join(track)
                self.others.remove(track)
                self.struck.pop(track, None)
                tracks[:] = [*(each for each in tracks if each not in (track, puck.track)), puck.track]

    def _read_struck_things(self, now: float) -> None:
        """Their colours are read at once, while a frame that shows them is in hand."""
        look, recent = self.instruments.close_look, self.instruments.recent
        for track in self.others:
            if track not in self.struck and track.last.time == now and track.last.is_clear and self._was_struck(track):
                self.struck[track] = look.kind([(recent.image(now), track.last.place)])

    def _was_struck(self, track: Track) -> bool:
        """Whether it may have met a puck: it flew off from beside one, or it began near the release and lasts."""
        radius_mm = self.instruments.tolerances.radius_mm
        if abs(track.way) > 2 * radius_mm and self._is_beside(track, _BESIDE_RADII):
            return True
        early = self.puck.track.until(self.released + _JUST_RELEASED_S)
        is_near = any(abs(track.first.place - each.place) < _BESIDE_RADII * radius_mm for each in early)
        return is_near and sum(each.is_clear for each in track.detections) >= _LINGERING_SIGHTS

    def _is_beside(self, track: Track, radii: float) -> bool:
        """Whether it set off within so many radii of a puck."""
        radius_mm = self.instruments.tolerances.radius_mm
        start = next(
            (each for each in track.detections if abs(each.place - track.first.place) > radius_mm), track.first
        )
        places = (puck.track.onward(start.time).at(start.time) for puck in self.pucks)
        return min(abs(place - start.place) for place in places) < radii * radius_mm

    @property
    def _has_false_blitz(self) -> bool:
        """A hand or a rebounding blocker can pass for one for a while."""
        if not self.blitz or self.blitz.state is PuckState.HIDDEN:
            return False
        is_short = self.instruments.layout.is_own_side(self.blitz.track.last.place, DEFENSE)
        may_be_blocker = self.blitz.state is PuckState.LOST and not all(each.is_in_place for each in self.blockers)
        return self.blitz.is_false or (is_short and (may_be_blocker or self._has_petered_out(self.blitz)))

    def _has_petered_out(self, blitz: FollowedPuck) -> bool:
        """Whether it has all but stopped short of a slide, with nothing near enough to have stopped it."""
        tolerances, seen = self.instruments.tolerances, blitz.track.detections
        is_slow = abs(blitz.track.onward().velocity) < tolerances.slowest_release_mm_s / 2
        if not is_slow or any(abs(each.place - blitz.push.place) > tolerances.shortest_slide_mm for each in seen):
            return False
        standing = [each.place for each in self.blockers + self.leftovers]
        return all(
            abs(each.place - other) > _STRUCK_RADII * tolerances.radius_mm
            for each in seen
            for other in (self.puck.track.onward(each.time).at(each.time), *standing)
        )

    def _update_blitz(self, now: float) -> None:
        if self._has_false_blitz:
            self.blitz = None
        if self.blitz:
            self._note_hidden_meeting(self.blitz, now)
            return
        for track in [track for track in self.others if track not in self._no_blitz]:
            blitz = self._as_blitz(track, now)
            if blitz or now - track.last.time > 2 * self.instruments.tolerances.gap_s:
                self._no_blitz.add(track)
            if blitz and blitz.suits_its_part:
                self.blitz = blitz
                self.others.remove(track)
                self._forget_where_it_lay(blitz)
                return

    def _as_blitz(self, track: Track, now: float) -> FollowedPuck | None:
        if self.is_blocker(track) or self._is_beside(track, _STRUCK_RADII) or self._may_be_the_rebound(track):
            return None
        if blitz := released_puck(track, DEFENSE, now, self.instruments):
            blitz.keep_views(1)
            blitz.read_kind()
        return blitz

    def _may_be_the_rebound(self, track: Track) -> bool:
        """Off the back wall or a blocker, the offense's puck goes the way that a blitz does."""
        own = self.puck.track
        is_alike = own.colour_distance(track.colour) < self.instruments.tolerances.same_puck_levels
        return is_alike and own.onward().velocity.real < 0 and track.first.time > own.last.time

    def _forget_where_it_lay(self, puck: FollowedPuck) -> None:
        """Anywhere but on its player's side, what lay there was struck, and has been mistaken for the puck."""
        width_mm = self.instruments.tolerances.width_mm
        if self.instruments.layout.is_own_side(puck.push.place, puck.direction):
            self.leftovers = [each for each in self.leftovers if abs(each.place - puck.push.place) > width_mm]

    def _note_hidden_meeting(self, blitz: FollowedPuck, now: float) -> None:
        if self.puck.is_out_of_sight and blitz.is_out_of_sight and blitz.may_be_struck_at is None:
            apart = abs(self.puck.track.onward().at(now) - blitz.track.onward().at(now))
            if apart < _MEETING_RADII * self.instruments.tolerances.radius_mm:
                self.puck.may_be_struck_at = blitz.may_be_struck_at = now

    def _has_unsettled_blocker(self, overview: Overview, changed: Mask) -> bool:
        moved = [blocker for blocker in self.blockers if not blocker.is_in_place]
        if any(blocker.hand_at[-1:] == [overview.time] for blocker in moved):
            return True
        blobs = blobs_in(overview, (overview.fresh > 1) & ~overview.hands) if moved else []
        rolling = (blob for blob in blobs if blob.share_of(changed) > _ROLLING_SHARE)
        return any(self.instruments.layout.is_own_side(blob.place, DEFENSE) for blob in rolling)

    @property
    def _far_tracks(self) -> list[Track]:
        return [track for track in self.others if self.instruments.layout.is_own_side(track.first.place, DEFENSE)]

    @property
    def _has_poised_blitz(self) -> bool:
        return any(track.last.is_clear and track.has_stayed(*_POISED) for track in self._far_tracks)

    def _blitz_is_coming(self, now: float) -> bool:
        if self.blitz:
            return False
        layout, slowest = self.instruments.layout, self.instruments.tolerances.slowest_release_mm_s
        # A blitz is never late for a puck that stops short, so one that has been put ready may yet be pushed.
        is_short = self.puck.piece and layout.is_own_side(self.puck.track.last.place, OFFENSE)
        if is_short and self._has_poised_blitz:
            return True
        return any(
            track.last.time == now
            and track not in self._no_blitz
            and (len(track.detections) < 2 or track.onward().velocity.real < -slowest)
            for track in self._far_tracks
        )
