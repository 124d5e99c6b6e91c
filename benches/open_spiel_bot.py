"""Play ultimate with OpenSpiel's MCTSBot, by CodinGame's protocol, at 100 ms a move.

In OpenSpiel an action is a small board or a place within one, each numbered 0 to 8 by rows. A free
move, which may go in any small board, is two actions: the board, then the place. Each gets 100 ms.
"""

import math
import random
import sys

import pyspiel

SECONDS_PER_ACTION = 0.1


def make_bot(game: pyspiel.Game) -> pyspiel.MCTSBot:
    """Return a Monte Carlo tree search that only the clock stops."""
    seed = random.randrange(2**31)
    return pyspiel.MCTSBot(
        game=game,
        evaluator=pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=math.sqrt(2),
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=SECONDS_PER_ACTION,
    )


def must_choose_board(state: pyspiel.State) -> bool:
    """Return whether the next action is the choice of a small board, as in a free move."""
    first_action = state.legal_actions()[0]
    return "Choose" in state.action_to_string(first_action)


def to_board_and_place(row: int, column: int) -> tuple[int, int]:
    board_row, place_row = divmod(row, 3)
    board_column, place_column = divmod(column, 3)
    return 3 * board_row + board_column, 3 * place_row + place_column


def to_row_and_column(board: int, place: int) -> tuple[int, int]:
    board_row, board_column = divmod(board, 3)
    place_row, place_column = divmod(place, 3)
    return 3 * board_row + place_row, 3 * board_column + place_column


def skip_legal_moves() -> None:
    """Read past the protocol's list of legal moves, which OpenSpiel works out for itself."""
    move_count = int(input())
    for _ in range(move_count):
        input()


def main() -> None:
    game = pyspiel.load_game("ultimate_tic_tac_toe")
    bot = make_bot(game)
    state = game.new_initial_state()

    while line := sys.stdin.readline():
        opponent_row, opponent_column = map(int, line.split())
        skip_legal_moves()

        # The opponent's move is given as -1 -1 when this bot begins the game.
        if opponent_row >= 0:
            opponent_board, opponent_place = to_board_and_place(opponent_row, opponent_column)
            if must_choose_board(state):
                state.apply_action(opponent_board)
            state.apply_action(opponent_place)

        if must_choose_board(state):
            board = bot.step(state)
            state.apply_action(board)
        else:
            # The place of the opponent's move picks the small board for this one.
            board = opponent_place
        place = bot.step(state)
        state.apply_action(place)

        row, column = to_row_and_column(board, place)
        print(row, column, flush=True)


if __name__ == "__main__":
    main()
