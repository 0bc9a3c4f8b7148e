# Your strategy. The judge calls decide_play once a turn, and plays the move that it returns:
#
#   'e2e4'    move the piece on e2 to e4
#   'e1g1'    castle, written as the king's move
#   'e7e8q'   promote a pawn to a queen (or r, b, n)
#
# An illegal move, an error or a slow decision loses the match.
import random

from joute import State

WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}


def decide_play(state: State) -> str:
    # Try each move in your head, and keep the best. A little chance settles ties.
    return max(state.legal_moves(), key=lambda move: evaluate(state.play(move)) + random.random() / 10)


# Higher is better. It takes whatever it can, and never asks what is taken back.
def evaluate(state: State) -> float:
    me = state.id_in_party
    outcome = state.outcome()
    if outcome is not None:
        return 1000 if outcome.winner == me else 0
    return sum(WORTH[piece.type] if piece.owner == me else -WORTH[piece.type] for piece in state.board.pieces())
