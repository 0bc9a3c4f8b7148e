# Your strategy. The judge calls decide_play once a turn: return 'up', 'down', 'left' or 'right'.
# A move that slides no tile is illegal. A fault ends the match, and you keep your score so far.
from joute import State


def decide_play(state: State) -> str:
    # Try each move in your head. The new tile that play() adds is only a guess.
    # Quick points make a messy grid. What would a tidy one look like? Try board.grid().
    return max(state.legal_moves(), key=lambda move: state.play(move).board.score())
