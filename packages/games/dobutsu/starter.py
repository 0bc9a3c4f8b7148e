# Your strategy. The judge calls decide_play once a turn, and plays the move that it returns:
#
#   '2c2b'    move the piece on 2c to 2b
#   '2b2a+'   move a chick to the far rank, where it becomes a hen
#   'C*2b'    drop a chick from your hand on 2b (or E, G)
#
# An illegal move, an error or a slow decision loses the match.
from joute import State

WORTH = {"chick": 1, "elephant": 3, "giraffe": 4, "hen": 4, "lion": 0}


def decide_play(state: State) -> str:
    # Try each move in your head, and keep the one that leaves the best position.
    return max(state.legal_moves(), key=lambda move: evaluate(state.play(move)))


# Higher is better. It counts your animals, and does not notice when your lion is attacked.
# state.board.is_attacked(square, 1 - me) would tell you.
def evaluate(state: State) -> float:
    me = state.id_in_party
    outcome = state.outcome()
    if outcome is not None and outcome.winner == me:
        return 1000

    hand = state.board.hand(me)
    score = hand.chick * WORTH["chick"] + hand.elephant * WORTH["elephant"] + hand.giraffe * WORTH["giraffe"]
    for piece in state.board.pieces():
        score += WORTH[piece.animal] if piece.owner == me else -WORTH[piece.animal]
    return score
