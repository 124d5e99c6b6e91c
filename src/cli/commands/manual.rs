//! `tictactoe man`: one manual page for the program and all its commands.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::tui;

const EXIT_CODES: [(&str, &str); 4] =
    [("0", "Done"), ("1", "Could not do the job"), ("2", "Wrong usage"), ("130", "Ctrl-C")];

/// When this version was released.
const DATE: &str = "2026-12-26";

/// The generator leaves what `mandoc -Tlint` objects to: long lines, spaces at their ends, and
/// breaks that do nothing.
pub fn write(program: Command, out: &mut impl Write) -> io::Result<()> {
    let mut page = Vec::new();
    render(program, &mut page)?;
    let page = String::from_utf8_lossy(&page).replace("\n.br\n\n.br\n", "\n.sp\n");
    let options = textwrap::Options::new(78)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut is_filled = true;
    for line in page.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        is_filled = line == ".fi" || (is_filled && line != ".nf");
        if line.starts_with('.') || !is_filled {
            writeln!(out, "{line}")?;
        } else {
            // A line of text that began with a dot would be taken for a request.
            writeln!(out, "{}", textwrap::fill(line, &options).replace("\n.", "\n\\&."))?;
        }
    }
    Ok(())
}

fn render(program: Command, out: &mut impl Write) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone()).title(program.get_name().to_uppercase()).date(DATE);
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    write_examples(&program, out)?;
    write_list("KEYS", tui::key_help(), out)?;
    // The generator would only point to a page for each command, which nothing installs.
    for command in program.get_subcommands() {
        let about = command.get_about().unwrap_or_default().to_string();
        let title = format!("{} {}", program.get_name(), command.get_name()).to_uppercase();
        Roff::new().control("SH", [title.as_str()]).text([roman(about)]).to_writer(out)?;
        let (page, mut sections) = (Man::new(command.clone()), Vec::new());
        page.render_synopsis_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        out.write_all(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").as_bytes())?;
        write_examples(command, out)?;
    }
    write_list("EXIT STATUS", EXIT_CODES, out)?;
    page.render_version_section(out)
}

fn write_list(
    title: &str,
    items: impl IntoIterator<Item = (&'static str, &'static str)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut list = Roff::new();
    list.control("SH", [title]);
    for (term, meaning) in items {
        list.control("TP", []).text([bold(term)]).text([roman(meaning)]);
    }
    list.to_writer(out)
}

fn write_examples(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let examples = command.get_after_help().unwrap_or_default().to_string();
    Roff::new()
        .control("PP", [])
        .control("nf", [])
        .text([roman(examples)])
        .control("fi", [])
        .to_writer(out)
}
