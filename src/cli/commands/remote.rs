//! `tictactoe host` and `tictactoe join`: a game between two machines.

use std::net::SocketAddr;
use std::process::ExitCode;

use strum::VariantArray;

use super::play;
use super::play::ScreenArgs;
use crate::cli::options::{BoardArgs, OptionalHistory, Usage, one_of};
use crate::dice::fresh_seed;
use crate::game::{BySide, Rules};
use crate::history::History;
use crate::net::{Address, Hosting, Joining, Role};
use crate::play::{First, Setup};
use crate::players::Name;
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
    bind: Option<SocketAddr>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// As the host shows it: nine digits, after ADDRESS[:PORT]/ if you are on another network
    #[arg(required = true)]
    code: Vec<String>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
struct SharedArgs {
    /// Your name, which the other side sees
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    history: OptionalHistory,
    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn host(args: &HostArgs) -> anyhow::Result<ExitCode> {
    let role = Role::Host(Hosting { port: args.port, address: args.bind, resumed: None });
    args.shared.open(args.board.rules(Rules::CLASSIC)?, args.first, role)
}

pub fn join(args: &JoinArgs) -> anyhow::Result<ExitCode> {
    let invitation = args.code.join(" ").parse().map_err(|why: &str| Usage(why.into()))?;
    let joining = Joining { invitation, key: None, name: Name::default(), waits: false };
    args.shared.open(Rules::CLASSIC, First::Toss, Role::Guest(joining))
}

impl SharedArgs {
    fn open(&self, rules: Rules, first: First, role: Role) -> anyhow::Result<ExitCode> {
        let history = self.history.history().inspect(History::recover_drafts);
        let names = BySide::new(self.name.clone().unwrap_or_default(), Name::default());
        let setup = Setup { first, names, ..Setup::new(rules, DEFAULT_PLAYERS, fresh_seed()) };
        play::open(
            play::startup(setup, history.as_ref()),
            Route::Lobby(Some(role)),
            history,
            &self.screen,
        )
    }
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = match text.trim_matches(['[', ']']) {
        name if name.eq_ignore_ascii_case("localhost") => "127.0.0.1".into(),
        ipv6 if ipv6.contains(':') => format!("[{ipv6}]"),
        other => other.into(),
    };
    let resolved = text.parse::<Address>().ok().and_then(|address| address.resolve().ok()?.next());
    resolved.ok_or("give an address of this machine, such as 127.0.0.1 or ::1")
}
