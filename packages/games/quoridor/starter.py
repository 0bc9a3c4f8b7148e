# Your strategy. The judge calls decide_play once a turn, and plays the move that it returns:
#
#   'd,1,4'     move your pawn to row 1, column 4
#   'b,6,3,S'   build a wall south of that cell and the next one to its east
#   'b,6,3,E'   build a wall east of that cell and the next one to its south
#
# An illegal move, an error or a slow decision loses the match.
from joute import State


def decide_play(state: State) -> str:
    # Try each move in your head, and keep the one that leaves the best position.
    return max(state.legal_moves(), key=lambda move: evaluate(state.play(move)))


# Higher is better. For now it only cares about your own way to the goal, so it never builds.
# What about the other player's way? They are player 1 - state.id_in_party.
def evaluate(state: State) -> float:
    return -len(state.board.shortest_path(state.id_in_party))
