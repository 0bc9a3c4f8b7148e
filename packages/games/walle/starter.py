# Your strategy. The judge calls decide_play once a turn, and plays the move that it returns:
#
#   'i,0,4'     place your pawn on row 0, column 4 (your first turn only)
#   'd,1,4'     move your pawn to row 1, column 4
#   'b,6,7,N'   build a wall on the north side of that cell (or S, W, E)
#
# An illegal move, an error or a slow decision loses the match.
from joute import State


def decide_play(state: State) -> str:
    me = state.id_in_party
    moves = state.legal_moves()

    # First turn: the legal moves are the cells of your home row. Take the middle one.
    if state.board.current_position(me) is None:
        return moves[len(moves) // 2]

    # Try each move in your head, and keep the one that leaves the best position.
    best = max(moves, key=lambda move: evaluate(state.play(move)))

    # What you print is kept with the match, for your team's eyes.
    print("playing", best)
    return best


# How good is this position for you? Higher is better.
# For now it only cares about your own way to the goal, so it never builds a wall.
# What about the other player's way? They are player 1 - me.
# Make it count twice as much as yours, or a wall will never seem better than a step.
# Later, once you search several turns ahead, count both the same.
def evaluate(state: State) -> float:
    me = state.id_in_party
    return -len(state.board.shortest_path(me))
