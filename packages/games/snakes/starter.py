# Your strategy. The judge calls decide_play once a turn: return 'up', 'down', 'left' or 'right'.
# All the snakes move at the same time, so you cannot know what the others have chosen.
import random

from joute import State

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def decide_play(state: State) -> str:
    board = state.board
    bodies = [snake.body if (snake := board.snake(player)) else [] for player in range(state.seats)]
    x, y = bodies[state.id_in_party][0]

    # Keep the moves that stay on the board, and hit no snake.
    safe = []
    for move in state.legal_moves():
        a, b = x + STEPS[move][0], y + STEPS[move][1]
        if 0 <= a < board.size and 0 <= b < board.size and not any([a, b] in body for body in bodies):
            safe.append(move)

    # This snake never looks for food, so it may starve. Try board.food().
    return random.choice(safe) if safe else "up"
