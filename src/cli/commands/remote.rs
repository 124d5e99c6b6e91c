//! `tictactoe host` and `tictactoe join`: a game between two machines.

use std::net::IpAddr;
use std::process::ExitCode;

use strum::VariantArray;

use super::play;
use super::play::ScreenArgs;
use crate::cli::options::{BoardArgs, OptionalHistory, one_of};
use crate::dice::fresh_seed;
use crate::game::Rules;
use crate::history::History;
use crate::net::{Code, Role};
use crate::play::{First, Setup};
use crate::tui::{DEFAULT_PLAYERS, Route};

#[derive(clap::Args)]
pub struct HostArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Who starts each game; the host is X
    #[arg(long, value_name = "WHO", default_value = "toss", ignore_case = true, value_parser = one_of(First::VARIANTS, First::into_str))]
    first: First,
    /// The port to listen on; 0 is any [default: 3303, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on [default: all of this machine's]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    bind: Option<IpAddr>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// As the host shows it: ADDRESS[:PORT]/SECRET
    code: Code,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
struct SharedArgs {
    #[command(flatten)]
    history: OptionalHistory,
    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn host(args: &HostArgs) -> anyhow::Result<ExitCode> {
    let role = Role::Host { port: args.port, address: args.bind };
    args.shared.open(args.board.rules(Rules::CLASSIC)?, args.first, role)
}

pub fn join(args: &JoinArgs) -> anyhow::Result<ExitCode> {
    args.shared.open(Rules::CLASSIC, First::Toss, Role::Guest(args.code.clone()))
}

impl SharedArgs {
    fn open(&self, rules: Rules, first: First, role: Role) -> anyhow::Result<ExitCode> {
        let history = self.history.history().inspect(History::recover_drafts);
        let setup = Setup { first, ..Setup::new(rules, DEFAULT_PLAYERS, fresh_seed()) };
        play::open(
            play::startup(setup, history.as_ref()),
            Route::Lobby(Some(role)),
            history,
            &self.screen,
        )
    }
}

fn parse_address(text: &str) -> Result<IpAddr, &'static str> {
    let text = if text.eq_ignore_ascii_case("localhost") {
        "127.0.0.1"
    } else {
        text.trim_matches(['[', ']'])
    };
    text.parse().map_err(|_| "give an address of this machine, such as 127.0.0.1 or ::1")
}
