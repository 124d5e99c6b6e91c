//! A snapshot of each screen, and what must hold at every size.

use insta::assert_snapshot;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::*;
use crate::play::{First, Setup};
use crate::tui::drawing::wrap_evenly;
use crate::tui::input::Action;
use crate::tui::screens::board_pane::{BoardLayout, needed};

fn after(setup: Setup, keys: &str) -> Rig {
    let mut rig = Rig::game(setup);
    rig.keys(keys).wait(0).tick(200);
    rig
}

fn screens() -> Vec<(&'static str, Rig)> {
    let tossed = Setup { first: First::Toss, ..people() };
    let mut autoplay = Rig::autoplay(tossed.clone(), Run::Games(12));
    autoplay.wait(8000);
    let mut scores = Rig::autoplay(tossed.clone(), Run::Games(500));
    scores.keys("++").wait(0).keys("n");
    vec![
        (
            "welcome",
            Rig::new(Setup { players: DEFAULT_PLAYERS, ..tossed }, Route::Welcome(None), None),
        ),
        ("turn", after(people(), "40↑")),
        ("tips", after(people(), "840t")),
        ("autoplay", autoplay),
        ("prompt", after(people(), "012346578")),
        ("final_scores", scores),
        ("help", after(people(), "?")),
    ]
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
        rig.look.ascii = true;
        let screen = rig.screen();
        assert!(screen.is_ascii() && screen.matches('?').count() == question_marks, "{screen}");
        if matches!(name, "turn" | "final_scores") {
            assert_snapshot!(format!("{name}_ascii"), screen);
        }
    }
}

#[test]
fn no_background_is_set_and_without_colour_no_colour_is() {
    for (name, mut rig) in screens() {
        assert!(rig.draw().content.iter().all(|cell| cell.bg == Color::Reset), "{name}");
        rig.look.colour = false;
        assert!(rig.draw().content.iter().all(|cell| cell.fg == Color::Reset), "{name}");
    }
}

#[test]
fn a_win_is_struck_through_between_its_cells_in_ascii_too() {
    let mut rig = after(people(), X_WINS);
    rig.look.ascii = true;
    rig.shows("====>><<=========>><<").resize(40, 12).shows("0==X===1==X===2==X==");
    assert!(rig.draw().content.iter().all(|cell| !cell.modifier.contains(Modifier::REVERSED)));
}

#[test]
fn the_cursor_and_the_last_move_stay_apart() {
    let mut rig = after(on_board(15, 5), "j8\rh8\r→");
    rig.shows(" O[·]X").keys("↑").shows("(O)· X");
}

#[test]
fn a_large_window_gives_a_large_board_large_marks_and_no_numbers() {
    after(on_board(15, 5), "")
        .resize(160, 50)
        .keys("h8\r")
        .shows("1. X H8")
        .shows("▀▄▄▀")
        .lacks("224");
}

#[test]
fn a_sentence_is_whole_in_any_window() {
    let mut rig = after(on_board(20, 5), "h8\ra1\ri8\ra3\rj8\ra5\rk8\ra7\rl8\r");
    let round = rig.round();
    let summary = round
        .review
        .as_ref()
        .unwrap()
        .summary(&round.game, &crate::coach::Perspective::new(round.game.rules().labels()));
    for (width, height) in [(62, 24), (80, 24), (80, 26), (200, 60)] {
        summary.split(' ').for_each(|word| _ = rig.resize(width, height).shows(word));
    }
    for width in 20..summary.len() as u16 {
        assert!(wrap_evenly(&summary, width).last().unwrap().contains(' '));
    }
}

#[test]
fn no_size_panics_and_the_notice_comes_exactly_below_40x12() {
    let widths = [0, 1, 2, 39, 40, 41, 57, 69, 70, 77, 78, 80, 131, 200];
    for (name, mut rig) in screens() {
        for (width, height) in widths
            .into_iter()
            .flat_map(|w| [0, 1, 11, 12, 13, 15, 19, 20, 24, 31, 60].map(|h| (w, h)))
        {
            rig.resize(width, height).draw();
            let has_quit = |at| rig.app.hotspots().at(at) == Some(Action::Quit);
            let too_small = !rig.area.positions().any(has_quit);
            assert_eq!(too_small, width < 40 || height < 12, "{name} at {width}x{height}");
        }
    }
}

#[test]
fn every_board_fits_80x24_and_any_window_that_it_asks_for() {
    for (columns, rows) in Rules::SIDES.flat_map(|w| Rules::SIDES.map(move |h| (w, h))) {
        let rules = rules(columns, rows, 3);
        let least = needed(rules);
        assert!(least.width <= 80 && least.height <= 24);
        for (width, height) in
            (least.width..140).flat_map(|w| [least.height, 24, 33, 60].map(|h| (w, h)))
        {
            let area = Rect::new(0, 0, width, height - 1);
            let BoardLayout { grid, side, status } = BoardLayout::new(area, rules);
            let board = Rect::from((grid.origin, grid.size()));
            assert_eq!(area.union(board).union(side).union(status), area, "{rules} in {area}");
            assert!(
                !board.intersects(side) && !board.intersects(status) && !side.intersects(status)
            );
            assert!(
                side.width >= 17 && side.height >= 6 && status.height >= 2,
                "{rules} in {area}"
            );
        }
    }
}

#[test]
fn every_cell_of_every_density_can_be_clicked() {
    for side in [3, 5, 9, 19] {
        let mut rig = after(on_board(side, 3), "");
        let buffer = rig.draw();
        let hotspots = rig.app.hotspots();
        let actions = Vec::from_iter(buffer.area.positions().filter_map(|at| hotspots.at(at)));
        assert_eq!(actions[0], Action::Place(Cell::new(side * (side - 1))));
        assert!((0..side * side).all(|cell| actions.contains(&Action::Place(Cell::new(cell)))));
    }
}

#[test]
fn the_panels_line_up_with_the_board() {
    for (side, width, height) in
        [(3, 80, 24), (3, 200, 60), (5, 80, 24), (15, 80, 24), (19, 200, 60)]
    {
        let layout = BoardLayout::new(Rect::new(0, 0, width, height - 1), rules(side, side, 3));
        let board = Rect::from((layout.grid.origin, layout.grid.size()));
        assert_eq!((layout.side.top(), layout.side.bottom()), (board.top(), board.bottom()));
    }
}

#[test]
fn the_counts_are_there_from_the_start_and_percentages_from_ten_games() {
    for (width, height, counts) in
        [(40, 12, "X wins 0"), (80, 24, "X wins  0"), (200, 60, "Draws   0")]
    {
        after(Setup { first: First::Toss, ..people() }, "")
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
    let mut rig = Rig::autoplay(people(), Run::Games(5000));
    rig.keys("++").wait(0).keys("ya").keys(X_WINS).shows("5001").shows("5000 of 5001 by autoplay");
    rig.keys("\t").shows("5000 of 5001 by autoplay");
    Rig::game(Setup::between(Rules::CLASSIC, Level::Easy, Level::Easy))
        .wait(9000)
        .lacks("by autoplay");
}

#[test]
fn the_way_back_and_help_are_in_every_footer() {
    for (_, mut rig) in screens().into_iter().filter(|(name, _)| *name != "welcome") {
        rig.resize(40, 12).shows("Esc ").shows("? help");
    }
}

#[test]
fn the_stroke_grows_for_a_fifth_of_a_second_and_leaves_the_marks_whole() {
    let marks = |rig: &mut Rig| rig.screen().matches(|c| ('▀'..='▟').contains(&c)).count();
    let stroke = |rig: &mut Rig| rig.screen().matches('━').count();
    let (mut rig, mut unstruck) = (Rig::game(people()), Rig::game(people()));
    let at_first = stroke(rig.keys(X_WINS));
    assert!(0 < at_first && at_first < stroke(rig.wait(200)) && rig.app.deadline().is_none());
    assert_eq!(marks(&mut rig), marks(unstruck.keys("03148")));
    assert_eq!(stroke(Rig::game(people()).keys("+").keys(X_WINS)), stroke(&mut rig));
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
        let [before, after] = ["", key].map(|keys| {
            rig.wait(0).keys(keys).draw();
            rig.app.hotspots().selection.unwrap()
        });
        assert_ne!(before, after, "{}", rig.screen());
    }
}

#[test]
fn q_quits_a_lobby_that_is_too_small_as_it_says() {
    assert!(
        Rig::new(people(), Route::Lobby(None), None).resize(30, 10).shows("q quits").keys("q").quit
    );
}
