"""The table game, event by event."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from pydantic import TypeAdapter

from parlour.games.game import NoHike, Refused, Step
from parlour.games.parlour_football import casual, challenges, kicks, proposals
from parlour.games.parlour_football.corrections import corrected
from parlour.games.parlour_football.flow import kickoff, play_out
from parlour.games.parlour_football.judging import close_runner_up, judge
from parlour.games.parlour_football.rulings import play_ruling, shot_ruling, with_whistle, without_paths
from parlour.games.parlour_football.scrimmage import blockers_after_calls
from parlour.games.parlour_football.settings import LEVEL_NAMES, house_rules
from parlour.games.parlour_football.state import Question, Review, Situation, State, Terms
from parlour.games.parlour_football.view import public_state
from parlour.games.parsing import parse, parse_event
from parlour.protocol.parlour_football.events import EVENTS, Answer, Calls, Challenge, Correction, Kick, Shot, Unsure
from parlour.protocol.parlour_football.settings import NewGame, TableSettings
from parlour.protocol.parlour_football.view import TableView
from parlour.protocol.rulings import Ruling
from parlour.table.model import Table

_ENTER_RESULT = "Enter the result"
UNSURE_OPTIONS = ("Shoot again", _ENTER_RESULT)
_STATES = TypeAdapter(State)


@dataclass(frozen=True)
class ParlourFootball:
    terms: Terms
    why_no_undo = None

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any], table: Table) -> Self:
        if not table.is_playable:
            raise Refused(f"The {table.name} table has no lines or no targets; add them to its table file.")
        agreed = parse(NewGame, settings)
        return cls(Terms(table, agreed.level, agreed.length, house_rules(agreed.level, agreed.house), agreed.doubles))

    @property
    def event_types(self) -> Collection[str]:
        return EVENTS

    @property
    def states(self) -> TypeAdapter[State]:
        return _STATES

    @cached_property
    def settings(self) -> TableSettings:
        terms = self.terms
        length = terms.length.model_dump(exclude_none=True)
        settings: TableSettings = {"level": terms.level, "length": length, "house": terms.rules.model_dump(mode="json")}
        return {**settings, "doubles": True} if terms.doubles else settings

    def start(self, seed: int) -> Step[State]:
        situation, length = kickoff(self.terms), self.terms.length
        each = f"{length.possessions} possession{'s' * (length.possessions != 1)} each a quarter"
        text = f"{LEVEL_NAMES[self.terms.level]}, {f'first to {length.points}' if length.points else each}."
        if self.terms.doubles:
            text += " Doubles: partners shoot in turn."
        if self.terms.rules.casual:
            text += " Casual: there is no hike, so just slide."
        return Step(State(situation), Ruling(rule="new_game", headline="New game", text=text), moves_on=True)

    def view(self, state: State) -> TableView:
        return public_state(self.terms, state)

    def apply(self, state: State, event: Mapping[str, Any], seed: int) -> Step[State]:
        match parse_event(EVENTS, event):
            case Calls() as calls:
                return self._calls(state, calls)
            case Kick() as kick:
                return self._kick(state, kick)
            case Shot() | Unsure() as slide if self.terms.rules.casual and not state.situation.called:
                return self._without_hike(state, slide, seed)
            case Shot() as shot:
                return self._shot(state, shot)
            case Unsure() as unsure:
                return self._unsure(state, unsure)
            case Challenge() as challenge:
                return self._challenge(state, challenge)
            case Answer() as answer:
                return self._answer(state, answer, seed)
            case Correction() as correction:
                return self._correction(state, correction)
        raise AssertionError(event)

    def _calls(self, state: State, calls: Calls) -> Step[State]:
        situation = _between_plays(state)
        blockers = blockers_after_calls(self.terms.rules, situation.blockers, calls)
        text = f"The defense guessed {'right' if calls.matched else 'wrong'}."
        ruling = _announcement(situation, "calls", f"{calls.offense.capitalize()} against {calls.defense}", text)
        return Step(_in(state, replace(situation, called=calls, blockers=blockers)), ruling, opens=True)

    def _kick(self, state: State, kick: Kick) -> Step[State]:
        situation = _between_plays(state)
        if reason := kicks.why_no_kick(self.terms, situation, kick.kind):
            raise Refused(reason)
        blockers = situation.blockers if self.terms.rules.blockers_on_kicks else 0
        situation = replace(situation, called=kick, blockers=blockers)
        if not kicks.needs_shot(self.terms, kick.kind):
            played = play_out(self.terms, situation, kicks.FIXED_PUNT)
            punt = play_ruling(situation, kicks.FIXED_PUNT, played)
            ruling = with_whistle(self.terms, situation, played.situation, punt)
            return Step(_in(state, played.situation), ruling, opens=True, moves_on=True)
        headline = "Punt" if kick.kind == "punt" else f"{kicks.field_goal_yards(situation)}-yard field goal try"
        return Step(_in(state, situation), _announcement(situation, "kick", headline, ""), opens=True)

    def _shot(self, state: State, shot: Shot, *, accepted: bool = False) -> Step[State]:
        self._check_on_table(shot)
        before = _awaiting_shot(state)
        verdict = judge(self.terms, before, shot)
        runner_up = close_runner_up(self.terms, before, verdict)
        review = Review(before, without_paths(shot), without_paths(runner_up.shot) if runner_up else None, accepted)
        after = replace(_in(state, verdict.played.situation), review=review)
        ruling = with_whistle(self.terms, before, after.situation, shot_ruling(before, verdict, runner_up))
        return Step(after, replace(ruling, accepted=accepted), moves_on=True)

    def _without_hike(self, state: State, slide: Shot | Unsure, seed: int) -> Step[State]:
        """It opens its down, so that one undo takes back one slide."""
        situation = _in_progress(state)
        if state.review:
            _no_open_question(state)
        cleared = _in(state, situation)
        if isinstance(slide, Shot):
            step = self._drawn_shot(cleared, slide, casual.drawn_calls(slide, seed))
        elif shot := self._proposal_in(slide):
            calls = casual.drawn_calls(shot, seed)
            step = proposals.propose(self.terms, self._calls(cleared, calls).state, shot, slide.reason)
            # It may have been no slide at all, so its calls must not bind the next one.
            asked = replace(step.state, situation=situation, proposed_calls=calls)
            step = Step(asked, casual.explained(step.ruling, calls, shot))
        else:
            step = _no_call(cleared, slide)
        return replace(step, opens=not (state.question or state.awaits_entry))

    def _drawn_shot(self, state: State, shot: Shot, calls: Calls, *, accepted: bool = False) -> Step[State]:
        step = self._shot(self._calls(_in(state, state.situation), calls).state, shot, accepted=accepted)
        return replace(step, ruling=casual.explained(step.ruling, calls, shot))

    def _check_on_table(self, shot: Shot) -> None:
        if reason := self._why_off_table(shot):
            raise Refused(reason)

    def _why_off_table(self, shot: Shot) -> str | None:
        surface = self.terms.table.surface
        for role, piece in (("puck", shot.puck), ("blitz", shot.blitz)):
            if piece and piece.position and not self.terms.table.holds(*piece.position):
                return (
                    f"{role} at ({piece.x:g}, {piece.y:g}) is off the table, "
                    f"which is {surface.length:g} by {surface.width:g} mm"
                )
        return None

    def _unsure(self, state: State, unsure: Unsure) -> Step[State]:
        _awaiting_shot(state)
        if shot := self._proposal_in(unsure):
            return proposals.propose(self.terms, state, shot, unsure.reason)
        return _no_call(state, unsure)

    def _proposal_in(self, unsure: Unsure) -> Shot | None:
        """One that cannot be ruled on is dropped, since the players must still hear that there was no call."""
        return unsure.shot if unsure.shot and not self._why_off_table(unsure.shot) else None

    def _challenge(self, state: State, challenge: Challenge) -> Step[State]:
        _no_open_question(state)
        if challenge.shot:
            self._check_on_table(challenge.shot)
        return challenges.challenge(self.terms, state, challenge)

    def _answer(self, state: State, answer: Answer, seed: int) -> Step[State]:
        if not state.question or answer.question not in (None, state.questions_asked):
            raise Refused("That question is not open.")
        if state.question.kind == "coin":
            return challenges.call_coin(self.terms, state, answer.choice, seed)
        if state.question.kind == "pick":
            return challenges.pick_ruling(self.terms, state, answer.choice)
        if state.proposal and answer.choice == proposals.ACCEPT:
            if state.proposed_calls:
                return self._drawn_shot(state, state.proposal, state.proposed_calls, accepted=True)
            return self._shot(state, state.proposal, accepted=True)
        chosen = state.question.options[answer.choice]
        ruling = _announcement(state.situation, "answer", chosen, "The calls stand." if state.situation.called else "")
        return Step(replace(_in(state, state.situation), awaits_entry=chosen == _ENTER_RESULT), ruling)

    def _correction(self, state: State, correction: Correction) -> Step[State]:
        situation = corrected(self.terms, state.situation, correction)
        text = f"Home {situation.score.home}, Away {situation.score.away}."
        if not situation.winner:
            text += f" {situation.possession.label} ball, {situation.series}."
            if correction.shooter is not None:
                text += f" The {('first', 'second')[correction.shooter]} of the pair shoots."
        elif not state.situation.winner:
            text += f" That ends the game, and {situation.winner.label} wins."
        ruling = _announcement(state.situation, "correction", "Correction", text)
        return Step(_in(state, situation), ruling, opens=True, moves_on=True)


def _in(state: State, situation: Situation) -> State:
    """The game in a new situation, with nothing left open from the last."""
    return State(situation, state.challenges, questions_asked=state.questions_asked)


def _announcement(situation: Situation, rule: str, headline: str, text: str) -> Ruling:
    return Ruling(rule=rule, headline=headline, text=text, team=situation.possession, situation=str(situation.series))


def _no_call(state: State, unsure: Unsure) -> Step[State]:
    question = Question("unsure", "Shoot again, or enter where the puck stopped?", UNSURE_OPTIONS)
    ruling = _announcement(state.situation, "unsure", "No call", unsure.reason)
    return Step(challenges.asking(replace(state, proposal=None), question), ruling)


def _in_progress(state: State) -> Situation:
    if state.situation.winner:
        raise Refused("The game is over.")
    return state.situation


def _no_open_question(state: State) -> None:
    if state.question:
        raise Refused(f"A question comes first: {state.question.text}")


def _between_plays(state: State) -> Situation:
    if _in_progress(state).called:
        raise Refused("This down is already called, and waits for its shot.")
    _no_open_question(state)
    return state.situation


def _awaiting_shot(state: State) -> Situation:
    if not _in_progress(state).called:
        raise NoHike("No hike: a shot needs the calls or a kick first.")
    return state.situation
