//! `tictactoe host` and `tictactoe join` open the full-screen game for a match between two machines.

use std::net::SocketAddr;
use std::process::ExitCode;
use std::str::FromStr;

use strum::VariantArray;

use crate::cli::full_screen::{self, ScreenArgs};
use crate::cli::options::{BoardArgs, OptionalHistoryArgs, UsageError, one_of};
use crate::dice::fresh_seed;
use crate::game::Rules;
use crate::net::{Address, Hosting, Joining, Role};
use crate::play::{Setup, StartRule};
use crate::players::Name;
use crate::tui::{DEFAULT_PLAYERS, Route};

#[derive(clap::Args)]
pub struct HostArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Choose who moves first in each game. You play X. With toss, it is decided at random, and
    /// with alternate, the sides take turns to start
    #[arg(long, value_name = "WHO", default_value = "toss", ignore_case = true)]
    #[arg(value_parser = one_of(StartRule::VARIANTS, StartRule::into_str))]
    first: StartRule,
    /// Wait for your friend on this network port. With 0, any free port is used [default: 3303, or
    /// a free port if that one is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Accept connections only at this address of your machine [default: all of its addresses]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_bind_address)]
    bind: Option<SocketAddr>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// Type the code of nine digits that your friend's screen shows. If you are on another network,
    /// put their address before it, as in ADDRESS/CODE or ADDRESS:PORT/CODE
    #[arg(required = true)]
    code: Vec<String>,
    #[command(flatten)]
    shared: SharedArgs,
}

// These options belong to both `host` and `join`.
#[derive(clap::Args)]
struct SharedArgs {
    /// Give your name, which your friend will see [default: the name that you last typed]
    #[arg(long, value_parser = Name::from_str)]
    name: Option<Name>,
    #[command(flatten)]
    history: OptionalHistoryArgs,
    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn host(args: &HostArgs) -> anyhow::Result<ExitCode> {
    let rules = args.board.rules()?;
    let hosting = Hosting { port: args.port, address: args.bind, resumed: None };
    open_lobby(&args.shared, rules, args.first, Role::Host(hosting))
}

pub fn join(args: &JoinArgs) -> anyhow::Result<ExitCode> {
    // A code that is typed with spaces comes as several arguments.
    let code = args.code.join(" ");
    let invitation = code.parse().map_err(UsageError::new)?;
    let joining = Joining { invitation, key: None, name: Name::default(), keeps_trying: false };

    // The host decides the rules and who starts, so the guest's are only placeholders.
    open_lobby(&args.shared, Rules::CLASSIC, StartRule::Toss, Role::Guest(joining))
}

/// Opens the full-screen game on the lobby, which is the screen that connects the two machines.
fn open_lobby(
    args: &SharedArgs,
    rules: Rules,
    first: StartRule,
    role: Role,
) -> anyhow::Result<ExitCode> {
    let history = args.history.locate_and_recover();

    let mut setup = Setup::new(rules, DEFAULT_PLAYERS, fresh_seed());
    setup.first = first;

    let mut startup = full_screen::load_startup(setup, history.as_ref());
    if let Some(name) = &args.name {
        startup.setup.names = startup.setup.names.with_x_name(name.clone());
    }
    full_screen::open(startup, Route::Lobby(Some(role)), history, &args.screen)
}

/// Parses the value of `--bind`, which is an IP address or a host's name, without a port.
fn parse_bind_address(text: &str) -> Result<SocketAddr, &'static str> {
    let host = text.trim_matches(['[', ']']);
    let is_ipv6 = host.contains(':');
    let address_text = if host.eq_ignore_ascii_case("localhost") {
        "127.0.0.1".to_string()
    } else if is_ipv6 {
        format!("[{host}]")
    } else {
        host.to_string()
    };

    resolve(&address_text).ok_or("give an address of this machine, such as 127.0.0.1 or ::1")
}

/// Returns the first socket address that the text stands for, if there is any.
fn resolve(address_text: &str) -> Option<SocketAddr> {
    let address: Address = address_text.parse().ok()?;
    let mut socket_addresses = address.resolve().ok()?;
    socket_addresses.next()
}
