# Your strategy. The judge calls decide_play when it is your turn: return 'fold', 'call' or 'raise'.
# You see your own card, and never your opponent's.
from joute import State


def decide_play(state: State) -> str:
    card = state.board.card()
    is_strong = card == "K" or card == state.board.public_card()

    # A round has at most two raises, so check that one is still allowed.
    if is_strong and "raise" in state.legal_moves():
        return "raise"

    # This strategy never folds and never bluffs. When should it?
    return "call"
