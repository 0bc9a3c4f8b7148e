# Your strategy. The judge calls decide_play once a turn, and marks the cell that it returns:
#
#   '0' '1' '2'
#   '3' '4' '5'     The move is a string: return '4', not 4.
#   '6' '7' '8'
#
# An illegal move, an error or a slow decision loses the match.
from joute import State


def decide_play(state: State) -> str:
    moves = state.legal_moves()

    # Try each move in your head, and take one that wins.
    for move in moves:
        outcome = state.play(move).outcome()
        if outcome is not None and outcome.winner == state.id_in_party:
            return move

    # What if the other player is about to win? Look one turn further.
    return "4" if "4" in moves else moves[0]
