//! The ways in which engines speak the Gomocup protocol.

use crate::bots::{once_the_bot_starts_in_time, play, rogue};

/// It plays the first free cell of a board that it keeps. It crashes on any line that it does not know.
fn engine(on_board: &str, on_restart: &str, on_done: &str) -> String {
    rogue(&format!("taken = set()
for line in sys.stdin:
    word = line.split()[0]
    if word == 'BOARD': {on_board}
    elif word == 'RESTART': {on_restart}
    elif word == 'DONE':
        move = next(f'{{i % 5}},{{i // 5}}' for i in range(25) if f'{{i % 5}},{{i // 5}}' not in taken)
        taken.add(move); {on_done}
    elif word == 'PLAY': print(line.split()[1], flush=True)
    elif word[:3] in taken: print('ERROR my move', flush=True)
    elif word[0].isdigit(): taken.add(word[:3])
    elif word not in ('INFO', 'END'): 1 / 0"))
}

#[test]
fn engines_play_whether_they_need_restart_lack_it_crash_on_it_or_suggest() {
    let answer = "print(move, flush=True)";
    let games = [
        engine("taken.clear()", "1 / 0", answer),
        engine("pass", "taken.clear(); print('OK', flush=True)", answer),
        engine("pass", "print('UNKNOWN', flush=True)", answer),
        engine("taken.clear()", "1 / 0", "print('SUGGEST', move, flush=True)"),
    ]
    .map(|bot| {
        play(
            "simulate --x BOT --board 5 --games 2 --threads 1 --move-time 600000 --format json",
            &bot,
        )
        .ok()
    });
    assert!(games.iter().all(|played| *played == games[0]));
}

#[cfg(unix)]
#[test]
fn time_during_which_we_were_stopped_is_not_the_bots() {
    // Stopped for longer than the bot's time, we still give it nearly all of that time afterwards.
    let stop = "os.kill(os.getppid(), signal.SIGSTOP); time.sleep(6); os.kill(os.getppid(), signal.SIGCONT)";
    let answer = format!(
        "import signal\n        if len(taken) == 1: {stop}; time.sleep(0.03)\n        print(move, flush=True)"
    );
    let bot = engine("taken.clear()", "1 / 0", &answer);
    let args = "simulate --x BOT --first x --board 5 --games 1 --move-time 5000 --format json";
    let games = once_the_bot_starts_in_time(|| play(args, &bot)).ok();
    assert!(!games.contains("forfeit"), "{games}");
}
