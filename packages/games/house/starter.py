# Your strategy. The judge calls decide_play once a turn, and plays the move that it returns.
import random

from joute import State


def decide_play(state: State) -> str:
    # This plays at random. To choose better, look at state.board, and try moves with state.play(move).
    return random.choice(state.legal_moves())
