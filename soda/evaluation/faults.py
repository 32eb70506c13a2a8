"""Names what went wrong with a sentence, as the app's user would meet it."""

from enum import StrEnum

from soda.evaluation.outcomes import Action, Outcome


class Fault(StrEnum):
    """The worst first: a wrong action is worse than none."""

    WRONG_INTENT = "wrong intent"
    WRONG_SLOTS = "wrong slots"
    UNRELATED_ACTED_ON = "unrelated, but acted on"
    WRONGLY_REJECTED = "wrongly rejected"


def fault_of(outcome: Outcome) -> Fault | None:
    if outcome.handled_rightly:
        return None
    if outcome.is_unrelated:
        return Fault.UNRELATED_ACTED_ON
    if outcome.action is Action.REJECTED:
        return Fault.WRONGLY_REJECTED
    return Fault.WRONG_INTENT if outcome.intent_right is False or outcome.acts_further else Fault.WRONG_SLOTS
