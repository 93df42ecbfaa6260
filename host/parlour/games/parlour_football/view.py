"""The public state of a game."""

from typing import get_args

from parlour.games.parlour_football.doubles import shooter
from parlour.games.parlour_football.flow import quarter
from parlour.games.parlour_football.kicks import why_no_kick
from parlour.games.parlour_football.state import Question, Situation, State, Terms
from parlour.protocol.parlour_football.events import Calls, Kick, KickKind
from parlour.protocol.parlour_football.view import OpenQuestion, TablePhase, TableView
from parlour.protocol.views import drives_view, score_view


def phase(situation: Situation) -> TablePhase:
    return "over" if situation.winner else "shot" if situation.called else "calls"


def public_state(terms: Terms, state: State) -> TableView:
    situation, series, called = state.situation, state.situation.series, state.situation.called
    drives = situation.drives[:-1] if situation.winner and len(situation.drives[-1].spots) == 1 else situation.drives
    can_kick = phase(situation) == "calls" and not state.question
    view: TableView = {
        "phase": phase(situation),
        "score": score_view(situation.score),
        "winner": situation.winner,
        "quarter": quarter(terms, situation),
        "possession": situation.possession,
        "ball": series.ball,
        "down": series.down,
        "to_go": series.to_go,
        "situation": str(series),
        "blockers": situation.blockers,
        "blitzes": situation.blitzes,
        "onside": situation.holds_onside,
        "challenges": score_view(state.challenges),
        "challengeable": bool(state.review and not state.question),
        "calls": {"offense": called.offense, "defense": called.defense} if isinstance(called, Calls) else None,
        "kick": called.kind if isinstance(called, Kick) else None,
        "kicks": [kind for kind in get_args(KickKind) if can_kick and not why_no_kick(terms, situation, kind)],
        "question": _question_view(state.question, state.questions_asked) if state.question else None,
        "awaits_entry": state.awaits_entry,
        "drives": drives_view(drives),
    }
    if terms.doubles:
        view["shooter"] = shooter(situation)
    return view


def _question_view(question: Question, number: int) -> OpenQuestion:
    return {
        "number": number,
        "kind": question.kind,
        "text": question.text,
        "options": question.options,
        "team": question.team,
    }
