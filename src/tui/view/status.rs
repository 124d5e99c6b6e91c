//! The lines under the board: whose move it is or how the game ended, and then one thing more.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::grid::Grid;
use super::sheet::{self, Part, Sheet, gap};
use super::{theme, tip, verdict};
use crate::game::Outcome;

use crate::tui::app::{Action, App, Notice, Round, Run, Screen, Shown, State};

pub fn draw(sheet: &mut Sheet, mut area: Rect, grid: &Grid, app: &App, shown: &Shown) {
    if area.height > 2 && area.width >= 78 {
        take_row(&mut area);
    }
    let mut first = vec![(headline(app, shown), None)];
    let second = match app.state {
        State::Prompt(_) if app.screen() == Screen::Prompt => question(),
        _ => Vec::from_iter(aside(grid, app).map(|line| (line, None))),
    };
    if sheet::width(&first) + 3 + sheet::width(&second) > area.width {
        sheet.parts(take_row(&mut area), first);
        first = second;
    } else if !second.is_empty() {
        first.push(gap(3));
        first.extend(second);
    }
    sheet.parts(take_row(&mut area), first);
    let detail = Paragraph::new(detail(grid, app, shown, area.width));
    sheet.render(detail.centered().wrap(Wrap { trim: true }), area);
}

fn take_row(area: &mut Rect) -> Rect {
    let row = Rect { height: 1, ..*area };
    (area.y, area.height) = (area.y + 1, area.height.saturating_sub(1));
    row
}

fn headline(app: &App, shown: &Shown) -> Line<'static> {
    let (round, mover) = (shown.round, shown.position.turn());
    if let Some(outcome) = round.game.outcome() {
        let game = if app.screen() == Screen::Replay { "Past game".into() } else { title(round) };
        let result = match outcome {
            Outcome::Draw => "It's a draw!".into(),
            win => format!("{win}!"),
        };
        return Line::from(vec![
            format!("{game}: ").into(),
            Span::styled(result, theme::outcome(outcome).bold()),
        ]);
    }
    let mut line = Line::default();
    let tells_toss = round.tossed && shown.ply == 0;
    if tells_toss {
        line.extend([theme::mark_span(mover), " won the toss. ".into()]);
    }
    let setup = &app.series.setup;
    let doing = match (app.screen(), setup.people()) {
        (Screen::Turn, 1) if setup.is_person(mover) => " to move: your turn",
        (Screen::Turn, 1) => " is thinking...",
        // A quick thought would only flicker.
        _ if app.is_thinking() && setup.thinks_slowly() => " is thinking...",
        _ => " to move",
    };
    line.push_span(theme::mark_span(mover));
    // A small window has no other place that names the opponent.
    if setup.is_opponent(mover) && !tells_toss {
        line.push_span(format!(" ({})", setup.players[mover]));
    }
    line.push_span(Span::styled(doing, theme::STRONG));
    line
}

pub fn title(round: &Round) -> String {
    format!("Game {}{}", round.number, if round.practice { " (practice)" } else { "" })
}

fn question() -> Vec<Part<'static>> {
    let button = |label, action| (Line::styled(label, Style::new().reversed()), Some(action));
    let question = (Line::styled("Play another game?", theme::STRONG), None);
    vec![question, gap(2), button("[ Yes ]", Action::Yes), gap(1), button("[ No ]", Action::No)]
}

/// How autoplay stands, or where the cursor is when its cell cannot say so itself.
fn aside(grid: &Grid, app: &App) -> Option<Line<'static>> {
    let run = match app.run {
        Run::NONE => String::new(),
        Run::Games(left) => format!(", {left} to play"),
        Run::Endless => ", continuous".into(),
    };
    match app.state {
        _ if app.screen() == Screen::Replay => None,
        State::Autoplay(_) => Some(format!("Autoplay: {}{run}", app.speed.word()).into()),
        _ if app.is_paused() => Some(Line::styled(format!("Paused{run}"), theme::STRONG)),
        State::Turn(turn) if let Some(number) = turn.typed => {
            let on_board = grid.has_coordinates() && number == app.cursor.index();
            let place =
                if on_board { format!(" ({})", grid.name(app.cursor)) } else { String::new() };
            Some(format!("Cell {number}_{place} then Enter").into())
        }
        _ if grid.has_coordinates() => {
            let tip = app.shown_tips().and_then(|tips| tips.value_of(app.cursor));
            let tip = tip.map(|value| format!(": {value}")).unwrap_or_default();
            Some(format!("{}, cell {}{tip}", grid.name(app.cursor), app.cursor).into())
        }
        _ => None,
    }
}

fn detail(grid: &Grid, app: &App, shown: &Shown, width: u16) -> Text<'static> {
    let (round, plies) = (shown.round, shown.round.game.moves().len());
    if let Some(notice) = &app.notice {
        return notice_line(notice, app).into();
    }
    if app.awaits_tips() && !app.is_flat_out() {
        return Text::styled("Working out the tips...", theme::FAINT);
    }
    if shown.ply < plies {
        let played = round.game.moves()[shown.ply];
        let next = format!("{} plays {}", round.game.mover(shown.ply), grid.name(played));
        return format!("After move {} of {plies}. Next, {next}.", shown.ply).into();
    }
    if let Some(value) = app.shown_tips().and_then(|tips| tips.value()) {
        return Text::styled(tip::legend(grid, shown.position.turn(), value, width), theme::FAINT);
    }
    match &round.review {
        Some(review) => verdict::sentence(review, &round.game, |cell| grid.name(cell)).into(),
        None if round.game.outcome().is_some() && app.screen() != Screen::Autoplay => {
            Text::styled("Reviewing the game...", theme::FAINT)
        }
        None if round.practice => {
            Text::styled("Practice: this game is already scored.", theme::FAINT)
        }
        None if round.game.rules().misere() => {
            Text::styled("Misère: completing a line loses.", theme::FAINT)
        }
        None => Text::default(),
    }
}

fn notice_line(notice: &Notice, app: &App) -> Line<'static> {
    let text = match notice {
        Notice::Speed => return format!("Speed: {}", app.speed.word()).into(),
        Notice::Refused(illegal) => format!("Not played: {illegal}."),
        Notice::NotYourTurn if app.is_paused() => "Paused: press a to go on.".into(),
        Notice::NotYourTurn if app.is_autoplaying() => {
            "Not played: autoplay is on, and a stops it.".into()
        }
        Notice::NotYourTurn => "Not played: wait for the reply.".into(),
        Notice::NothingToUndo => "Nothing to undo.".into(),
        Notice::NothingToRedo => "Nothing to redo.".into(),
        Notice::NotSaved(cause) => format!("The game was not saved: {cause}"),
    };
    Line::styled(text, theme::WARNING)
}
