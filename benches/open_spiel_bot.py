"""OpenSpiel's MCTSBot as a bot for ultimate, by CodinGame's protocol, at 100 ms a move.

OpenSpiel splits a free move into two actions, the board and then the cell. Each gets 100 ms.
"""

import random
import sys

import pyspiel

SECONDS = 0.1


def main() -> None:
    game = pyspiel.load_game("ultimate_tic_tac_toe")
    seed = random.randrange(2**31)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(
        game, evaluator, 2**0.5, 10**9, 1000, True, seed, False, max_wall_clock_time=SECONDS
    )
    state, board = game.new_initial_state(), -1

    def is_free() -> bool:
        return "Choose" in state.action_to_string(state.legal_actions()[0])

    while line := sys.stdin.readline():
        row, column = map(int, line.split())
        for _ in range(int(input())):
            input()
        if row >= 0:
            if is_free():
                state.apply_action(row // 3 * 3 + column // 3)
            board = row % 3 * 3 + column % 3
            state.apply_action(board)
        if is_free():
            board = bot.step(state)
            state.apply_action(board)
        place = bot.step(state)
        state.apply_action(place)
        print(board // 3 * 3 + place // 3, board % 3 * 3 + place % 3, flush=True)


if __name__ == "__main__":
    main()
