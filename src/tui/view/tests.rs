//! A snapshot of each screen, and what must hold at every size.

use insta::assert_snapshot;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::layout::{GameLayout, needed};
use crate::game::testing::rules;
use crate::game::{Cell, Rules};
use crate::series::{First, Setup};
use crate::tui::app::{Action, DEFAULT_PLAYERS, Opening, Run};
use crate::tui::testing::{PEOPLE, Rig};

fn after(setup: Setup, keys: &str) -> Rig {
    let mut rig = Rig::game(setup);
    rig.keys(keys).wait(0);
    rig
}

fn screens() -> Vec<(&'static str, Rig)> {
    let tossed = Setup { first: First::Toss, ..PEOPLE };
    let mut autoplay = Rig::new(tossed, Opening::Autoplay(Run::Games(12)));
    autoplay.wait(8000);
    let mut scores = Rig::new(tossed, Opening::Autoplay(Run::Games(500)));
    scores.keys("++").wait(0).keys("n");
    vec![
        ("welcome", Rig::new(Setup { players: DEFAULT_PLAYERS, ..tossed }, Opening::Welcome(None))),
        ("turn", after(PEOPLE, "40↑")),
        ("tips", after(PEOPLE, "840t")),
        ("autoplay", autoplay),
        ("prompt", after(PEOPLE, "012346578")),
        ("final_scores", scores),
        ("help", after(PEOPLE, "?")),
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
        let rig = after(Setup { rules: rules(side, side, win), ..PEOPLE }, keys);
        assert_snapshot!(format!("board_{side}x{side}"), rig.screen());
    }
}

#[test]
fn the_smallest_cells_hold_their_tips() {
    let mut rig = after(Setup { rules: rules(4, 4, 3), ..PEOPLE }, "5\r0\rt");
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
        assert!(rig.draw().0.content.iter().all(|cell| cell.bg == Color::Reset), "{name}");
        rig.look.colour = false;
        assert!(rig.draw().0.content.iter().all(|cell| cell.fg == Color::Reset), "{name}");
    }
}

#[test]
fn both_winning_lines_stand_out_and_nothing_else_on_the_board_does() {
    let (buffer, hotspots) = after(PEOPLE, "01234657").draw();
    let (won, _) = after(PEOPLE, "012346578").draw();
    for position in buffer.area.positions() {
        if let Some(Action::Place(cell)) = hotspots.at(position) {
            let reversed = won[position].modifier.contains(Modifier::REVERSED);
            assert_eq!(reversed, [0, 2, 4, 5, 8].contains(&cell.index()));
        }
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
            let (_, hotspots) = rig.resize(width, height).draw();
            assert_eq!(hotspots.too_small, width < 40 || height < 12, "{name} at {width}x{height}");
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
            let GameLayout { grid, side, status } = GameLayout::new(area, rules);
            let board = Rect::from((grid.origin, grid.size()));
            assert_eq!(area.union(board).union(side).union(status), area, "{rules} in {area}");
            assert!(
                !board.intersects(side) && !board.intersects(status) && !side.intersects(status)
            );
            assert!(side.width >= 17 && side.height >= 6, "{rules} in {area}");
        }
    }
}

#[test]
fn every_cell_of_every_density_can_be_clicked() {
    for side in [3, 5, 9, 19] {
        let rig = after(Setup { rules: rules(side, side, 3), ..PEOPLE }, "");
        let (buffer, hotspots) = rig.draw();
        let actions = Vec::from_iter(buffer.area.positions().filter_map(|at| hotspots.at(at)));
        assert_eq!(actions[0], Action::Place(Cell::new(side * (side - 1))));
        assert!((0..side * side).all(|cell| actions.contains(&Action::Place(Cell::new(cell)))));
    }
}
