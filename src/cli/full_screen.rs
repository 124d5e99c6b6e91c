//! This module opens the full-screen game for a command, and prints what is left to say once it closes.

use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::console::{how_to_resume, print_notice, quote_for_shell};
use crate::game::Mark;
use crate::history::History;
use crate::play::Setup;
use crate::players::Player;
use crate::players::bot::end_all_bots;
use crate::signals;
use crate::tui::{self, Appearance, Route, Startup};

// These options belong to every command that can open the full-screen game.
#[derive(clap::Args)]
pub struct ScreenArgs {
    /// Draw with plain letters and punctuation only, which helps if the board looks wrong
    #[arg(long)]
    ascii: bool,
    /// Ignore the mouse, so that you can select text with it as usual
    #[arg(long)]
    no_mouse: bool,
}

/// Returns what the full-screen game starts from: this setup, and the latest games of the history.
pub fn load_startup(setup: Setup, history: Option<&History>) -> Startup {
    Startup::new(setup, history, option_for_player)
}

/// Returns the option that gives a side to this player, such as `--o expert`, for a screen to suggest.
fn option_for_player(mark: Mark, player: &Player) -> String {
    let quoted_player = quote_for_shell(&player.to_string());
    format!("--{} {quoted_player}", mark.as_str())
}

/// Runs the full-screen game until it is closed, and returns the exit code. `route` is its first screen.
pub fn open(
    startup: Startup,
    route: Route,
    history: Option<History>,
    args: &ScreenArgs,
) -> anyhow::Result<ExitCode> {
    require_terminal()?;

    let appearance =
        Appearance { ascii: args.ascii || !can_draw_unicode(), colour: !is_colour_turned_off() };
    let uses_mouse = !args.no_mouse;
    let report = tui::run(startup, route, appearance, uses_mouse, history.clone())
        .context("cannot use the terminal")?;

    if let Some((tally, seed)) = report.final_scores {
        let no_remark = |_outcome| String::new();
        // The terminal may have been closed, and then there is nobody to tell.
        tally.write(&mut io::stdout(), seed, no_remark).ok();
    }
    if let Some(history) = history {
        if let Some(error) = report.save_error {
            print_notice(format_args!("A game was not saved to {history}: {error}"));
        } else if report.left_a_game {
            print_notice(how_to_resume(&history));
        }
    }
    if let Some(failure) = report.failure {
        bail!(failure);
    }

    let exit_code = report.exit_code.context("the terminal stopped working")?;
    if exit_code == signals::INTERRUPTED_EXIT_CODE {
        end_all_bots();
        signals::exit(exit_code);
    }
    Ok(ExitCode::from(exit_code))
}

/// Fails with the reason if the program is not in a terminal that can show the full-screen game.
pub fn require_terminal() -> anyhow::Result<()> {
    if let Some(problem) = terminal_problem() {
        bail!(
            "the full-screen game cannot be shown, because {problem}. Try `tictactoe classic`, \
             which plays line by line"
        );
    }
    Ok(())
}

/// Returns why the full-screen game cannot be shown, or `None` if it can be.
fn terminal_problem() -> Option<&'static str> {
    if !io::stdin().is_terminal() {
        Some("standard input is not a terminal")
    } else if !io::stdout().is_terminal() {
        Some("standard output is not a terminal")
    } else if is_terminal_type("dumb") {
        Some("this terminal cannot move its cursor (TERM=dumb)")
    } else {
        None
    }
}

fn is_terminal_type(name: &str) -> bool {
    env::var_os("TERM").is_some_and(|terminal_type| terminal_type == name)
}

fn is_colour_turned_off() -> bool {
    env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

fn can_draw_unicode() -> bool {
    // The Linux console's font lacks most of the shapes.
    if is_terminal_type("linux") {
        return false;
    }
    // An unset locale says nothing either way.
    let Some(locale) = locale() else {
        return true;
    };
    locale.to_lowercase().replace('-', "").contains("utf8")
}

/// Returns the locale that decides how text is encoded, such as `en_GB.UTF-8`, if one is set.
fn locale() -> Option<String> {
    for variable in ["LC_ALL", "LC_CTYPE", "LANG"] {
        let value = env::var(variable).unwrap_or_default();
        if !value.is_empty() {
            return Some(value);
        }
    }
    None
}
