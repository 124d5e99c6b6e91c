//! The different ways in which other people's engines speak the Gomocup protocol.

use crate::python_bots::{bot_that_starts_and_then, run_with_bot};

/// An engine for 5x5 that keeps its own board, and plays the first free cell. It crashes on any line that
/// it does not know. Each field is Python code, whose later lines are indented by eight spaces.
struct Engine {
    on_board: &'static str,
    on_restart: &'static str,
    /// This must print the engine's choice, which is in the variable `move`.
    on_done: &'static str,
}

const CLEAR_BOARD: &str = "taken.clear()";
const KEEP_BOARD: &str = "pass";
const CRASH: &str = "1 / 0";

/// This engine needs no `RESTART`, and would crash on one.
const SIMPLE_ENGINE: Engine =
    Engine { on_board: CLEAR_BOARD, on_restart: CRASH, on_done: "print(move, flush=True)" };

impl Engine {
    fn player_name(&self) -> String {
        let Self { on_board, on_restart, on_done } = self;
        bot_that_starts_and_then(&format!(
            "
cells = [f'{{column}},{{row}}' for row in range(5) for column in range(5)]
taken = set()
for line in sys.stdin:
    word = line.split()[0]
    if word == 'BOARD':
        {on_board}
    elif word == 'RESTART':
        {on_restart}
    elif word == 'DONE':
        move = next(cell for cell in cells if cell not in taken)
        taken.add(move)
        {on_done}
    elif word == 'PLAY':
        print(line.split()[1], flush=True)
    elif word[0].isdigit():
        cell = word[:3]
        if cell in taken:
            print('ERROR my move', flush=True)
        taken.add(cell)
    elif word not in ('INFO', 'END'):
        {CRASH}"
        ))
    }

    /// Returns the JSON of two games in a row, which the engine plays with one seat.
    fn play_two_games(&self) -> String {
        let args = "simulate --x BOT --board 5 --games 2 --threads 1 --format json";
        run_with_bot(args, &self.player_name()).success()
    }
}

#[test]
fn engines_play_whether_they_need_restart_lack_it_crash_on_it_or_suggest() {
    let needs_restart = Engine {
        on_board: KEEP_BOARD,
        on_restart: "taken.clear(); print('OK', flush=True)",
        ..SIMPLE_ENGINE
    };
    let needs_a_new_process = Engine {
        on_board: KEEP_BOARD,
        on_restart: "print('UNKNOWN', flush=True)",
        ..SIMPLE_ENGINE
    };
    let suggests = Engine { on_done: "print('SUGGEST', move, flush=True)", ..SIMPLE_ENGINE };

    let expected_games = SIMPLE_ENGINE.play_two_games();
    for engine in [needs_restart, needs_a_new_process, suggests] {
        assert_eq!(engine.play_two_games(), expected_games);
    }
}

#[cfg(unix)]
#[test]
fn time_during_which_we_were_stopped_is_not_the_bots() {
    use crate::pipe::assert_lacks;
    use crate::python_bots::retry_if_bot_starts_late;

    // On its first move the bot stops the program for longer than the bot's own time. Afterwards it
    // takes a moment more, and must still have nearly all of its time left for that.
    let stops_the_program = Engine {
        on_done: "import signal
        if len(taken) == 1:
            os.kill(os.getppid(), signal.SIGSTOP)
            time.sleep(6)
            os.kill(os.getppid(), signal.SIGCONT)
            time.sleep(0.03)
        print(move, flush=True)",
        ..SIMPLE_ENGINE
    };
    let bot = stops_the_program.player_name();
    let args = "simulate --x BOT --first x --board 5 --games 1 --move-time 5000 --format json";
    let game = retry_if_bot_starts_late(|| run_with_bot(args, &bot)).success();
    assert_lacks(&game, "forfeit");
}
