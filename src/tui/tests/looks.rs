//! Tests of how the game looks: a snapshot of each screen, and what must hold at every size.

use insta::assert_snapshot;
use itertools::iproduct;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::*;
use crate::coach::Perspective;
use crate::tui::drawing::wrap_evenly;
use crate::tui::input::Action;
use crate::tui::screens::board_pane::{BoardLayout, min_window_size};

/// Returns a rig on a game in which these keys were pressed, once its jobs are done and the stroke through
/// a win is whole.
fn after(setup: Setup, keys: &str) -> Rig {
    let mut rig = Rig::game(setup);
    rig.keys(keys).wait(0).tick(200);
    rig
}

/// Returns a rig on each of the main screens, with the name of its snapshots.
fn screens() -> Vec<(&'static str, Rig)> {
    let tossed = Setup { first: StartRule::Toss, ..people() };

    let default_setup = Setup { players: DEFAULT_PLAYERS, ..tossed.clone() };
    let welcome = Rig::new(default_setup, Route::Welcome(None), None);

    let mut autoplay = Rig::autoplay(tossed.clone(), AutoplayRun::Games(12));
    autoplay.wait(8000);

    let mut final_scores = Rig::autoplay(tossed, AutoplayRun::Games(500));
    final_scores.keys("++").wait(0).keys("n");

    vec![
        ("welcome", welcome),
        ("turn", after(people(), "40↑")),
        ("tips", after(people(), "840t")),
        ("autoplay", autoplay),
        ("prompt", after(people(), "012346578")),
        ("final_scores", final_scores),
        ("help", after(people(), "?")),
    ]
}

/// Returns what a click does at each place of the last frame that can be clicked, row by row.
fn clickable_actions(rig: &Rig) -> Vec<Action> {
    let hotspots = rig.app.hotspots();
    rig.window.positions().filter_map(|position| hotspots.at(position)).collect()
}

/// Returns a window without its footer.
fn body_of_window(width: u16, height: u16) -> Rect {
    Rect::new(0, 0, width, height - 1)
}

fn board_area(layout: &BoardLayout) -> Rect {
    Rect::from((layout.grid.origin, layout.grid.size()))
}

/// Asserts that the board, the side column and the status lie apart inside the area, and that the last
/// two are large enough to use.
fn check_layout(area: Rect, rules: Rules) {
    let layout = BoardLayout::new(area, rules);
    let board = board_area(&layout);
    let BoardLayout { side, status, .. } = layout;

    assert_eq!(area.union(board).union(side).union(status), area, "{rules} in {area}");
    assert!(!board.intersects(side), "{rules} in {area}");
    assert!(!board.intersects(status), "{rules} in {area}");
    assert!(!side.intersects(status), "{rules} in {area}");
    assert!(side.width >= 17 && side.height >= 6, "{rules} in {area}");
    assert!(status.height >= 2, "{rules} in {area}");
}

/// Returns the longest run of solid blocks in the window, which is a horizontal stroke through a win.
fn stroke_length(rig: &mut Rig) -> usize {
    let screen = rig.screen();
    let runs = screen.split(|character| character != '█');
    runs.map(|run| run.chars().count()).max().unwrap_or(0)
}

/// Draws a frame, and returns where it puts the terminal's own cursor.
fn terminal_cursor(rig: &mut Rig) -> Position {
    rig.draw();
    rig.app.hotspots().selection.unwrap()
}

#[test]
fn each_screen_looks_as_it_should() {
    for (name, mut rig) in screens() {
        assert_snapshot!(format!("{name}_80x24"), rig.screen());
        assert_snapshot!(format!("{name}_40x12"), rig.resize(40, 12).screen());
    }
}

#[test]
fn larger_boards_look_as_they_should() {
    for (side, win, keys) in [(5, 4, "12\r6\r"), (9, 5, "40\r41\r↑"), (19, 5, "180\r181\r199\r↑")]
    {
        let mut rig = after(on_board(side, win), keys);
        assert_snapshot!(format!("board_{side}x{side}"), rig.screen());
    }
}

#[test]
fn the_smallest_cells_hold_their_tips() {
    let mut rig = after(Setup { rules: rules(4, 4, 3), ..people() }, "5\r0\rt");
    assert_snapshot!(rig.resize(40, 12).screen());
    assert_snapshot!(rig.resize(60, 16).screen());
}

#[test]
fn ascii_has_only_ascii_and_no_placeholders() {
    for (name, mut rig) in screens() {
        let question_marks = rig.screen().matches('?').count();
        rig.appearance.ascii = true;
        let screen = rig.screen();
        assert!(screen.is_ascii(), "{screen}");
        // A character that has no spelling in ASCII would become a question mark.
        assert_eq!(screen.matches('?').count(), question_marks, "{screen}");
        if matches!(name, "turn" | "final_scores") {
            assert_snapshot!(format!("{name}_ascii"), screen);
        }
    }
}

#[test]
fn nothing_is_drawn_in_braille() {
    let braille = '\u{2800}'..='\u{28ff}';
    for (name, mut rig) in screens() {
        assert!(!rig.screen().contains(|character| braille.contains(&character)), "{name}");
    }
}

#[test]
fn no_background_is_set_and_without_colour_no_colour_is() {
    for (name, mut rig) in screens() {
        assert!(rig.draw().content.iter().all(|cell| cell.bg == Color::Reset), "{name}");
        rig.appearance.colour = false;
        assert!(rig.draw().content.iter().all(|cell| cell.fg == Color::Reset), "{name}");
    }
}

#[test]
fn a_win_is_struck_through_between_its_cells_in_ascii_too() {
    let mut rig = after(people(), X_WINS);
    rig.appearance.ascii = true;
    rig.shows(&"#".repeat(30)).resize(40, 12).shows("#X###1##X###2##X#");
}

#[test]
fn the_cursor_and_the_last_move_stay_apart() {
    let mut rig = after(on_board(15, 5), "j8\rh8\r→");
    rig.shows(" O[·]X").keys("↑").shows("(O)· X");
}

#[test]
fn a_large_window_gives_a_large_board_large_marks_and_no_numbers() {
    let mut rig = after(on_board(15, 5), "h8\r");
    rig.resize(240, 70).shows("1. X H8").shows("▀▙▖▗▟▀").lacks("224");

    // Cells of two rows would fit here, but a cross is not recognisable in them.
    rig.resize(160, 50).shows("(X)").lacks("224");
}

#[test]
fn a_sentence_is_whole_in_any_window() {
    let mut rig = after(on_board(20, 5), "h8\ra1\ri8\ra3\rj8\ra5\rk8\ra7\rl8\r");
    let round = rig.round();
    let perspective = Perspective::onlooker(round.game.rules().labels());
    let summary = round.review.as_ref().unwrap().summary(&round.game, &perspective);

    for (width, height) in [(62, 24), (80, 24), (80, 26), (200, 60)] {
        rig.resize(width, height).shows_every_word_of(&summary);
    }
    for width in 20..summary.len() as u16 {
        let rows = wrap_evenly(&summary, width);
        let last_row = rows.last().unwrap();
        assert!(last_row.contains(' '), "{last_row:?} stands alone");
    }
}

#[test]
fn no_size_panics_and_the_notice_comes_exactly_below_40x12() {
    let widths = [0, 1, 2, 39, 40, 41, 57, 69, 70, 77, 78, 80, 131, 200];
    let heights = [0, 1, 11, 12, 13, 15, 19, 20, 24, 31, 60];
    for (name, mut rig) in screens() {
        for (width, height) in iproduct!(widths, heights) {
            rig.resize(width, height).draw();
            // Every screen has a footer with a button to quit, and the notice has none.
            let shows_notice = !clickable_actions(&rig).contains(&Action::Quit);
            assert_eq!(shows_notice, width < 40 || height < 12, "{name} at {width}x{height}");
        }
    }
}

#[test]
fn every_board_fits_80x24_and_any_window_that_it_asks_for() {
    for (columns, rows) in iproduct!(Rules::SIDE_LENGTHS, Rules::SIDE_LENGTHS) {
        let rules = rules(columns, rows, 3);
        let least = min_window_size(rules);
        assert!(least.width <= 80 && least.height <= 24);
        for (width, height) in iproduct!(least.width..140, [least.height, 24, 33, 60]) {
            check_layout(body_of_window(width, height), rules);
        }
    }
}

#[test]
fn every_cell_of_every_density_can_be_clicked() {
    for side in [3, 5, 9, 19] {
        let mut rig = after(on_board(side, 3), "");
        rig.draw();
        let actions = clickable_actions(&rig);
        let top_left = Cell::new(side * (side - 1));
        assert_eq!(actions[0], Action::Place(top_left));
        for index in 0..side * side {
            assert!(actions.contains(&Action::Place(Cell::new(index))), "cell {index}");
        }
    }
}

#[test]
fn the_panels_line_up_with_the_board() {
    for (side, width, height) in
        [(3, 80, 24), (3, 200, 60), (5, 80, 24), (15, 80, 24), (19, 200, 60)]
    {
        let layout = BoardLayout::new(body_of_window(width, height), rules(side, side, 3));
        let board = board_area(&layout);
        assert_eq!(layout.side.top(), board.top());
        assert_eq!(layout.side.bottom(), board.bottom());
    }
}

#[test]
fn the_counts_are_there_from_the_start_and_percentages_from_ten_games() {
    for (width, height, counts) in
        [(40, 12, "X wins 0"), (80, 24, "X wins  0"), (200, 60, "Draws   0")]
    {
        after(Setup { first: StartRule::Toss, ..people() }, "")
            .resize(width, height)
            .shows(counts)
            .lacks("%")
            .lacks("Seed");
    }
    let mut rig = after(people(), &format!("{X_WINS}y").repeat(9));
    rig.lacks("%").keys(X_WINS).shows("100.0%").lacks("by autoplay").keys("\t").shows("Seed 1");
}

#[test]
fn the_score_says_how_many_games_autoplay_played_for_a_person() {
    let mut rig = Rig::autoplay(people(), AutoplayRun::Games(5000));
    rig.keys("++").wait(0).keys("ya").keys(X_WINS).shows("5001").shows("5000 of 5001 by autoplay");
    rig.keys("\t").shows("5000 of 5001 by autoplay");
    Rig::game(Setup::between(Rules::CLASSIC, Level::Easy, Level::Easy))
        .wait(9000)
        .lacks("by autoplay");
}

#[test]
fn the_way_back_and_help_are_in_every_footer() {
    for (name, mut rig) in screens() {
        if name == "welcome" {
            continue;
        }
        rig.resize(40, 12).shows("Esc ").shows("? help");
    }
}

#[test]
fn the_stroke_grows_for_a_fifth_of_a_second_and_then_leaves_the_program_idle() {
    let mut rig = Rig::game(people());
    let first_length = stroke_length(rig.keys(X_WINS));
    let whole_length = stroke_length(rig.wait(200));
    assert!(first_length > 0);
    assert!(first_length < whole_length);
    assert_eq!(rig.app.deadline(), None);

    // At a higher speed, the stroke is whole at once.
    let mut fast = Rig::game(people());
    assert_eq!(stroke_length(fast.keys("+").keys(X_WINS)), whole_length);

    // The answer to the prompt does not wait for the stroke.
    Rig::game(people()).keys(X_WINS).keys("y").is_on(On::Turn);
}

#[test]
fn the_terminals_cursor_follows_the_selection() {
    for (route, key) in [
        (Route::Welcome(None), "↓"),
        (Route::Learn(None), "↓"),
        (Route::Puzzles, "←"),
        (Route::Lobby(None), "12"),
    ] {
        let mut rig = Rig::new(people(), route, None);
        let before = terminal_cursor(rig.wait(0));
        let after = terminal_cursor(rig.wait(0).keys(key));
        assert_ne!(before, after, "{}", rig.screen());
    }
}

#[test]
fn q_quits_a_lobby_that_is_too_small_as_it_says() {
    let mut rig = Rig::new(people(), Route::Lobby(None), None);
    rig.resize(30, 10).shows("q quits").keys("q");
    assert!(rig.has_quit);
}
