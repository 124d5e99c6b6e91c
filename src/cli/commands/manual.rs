//! `tictactoe man` prints one manual page for the program and all its commands.
//!
//! A manual page is written in roff, where a line that begins with a dot is a formatting request.
//! `.SH` begins a section, `.SS` a subsection, `.PP` a paragraph and `.TP` an item of a list. Between
//! `.nf` and `.fi`, lines are shown as they are written.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::tui;

const EXIT_CODES: [(&str, &str); 4] = [
    ("0", "The command did its job."),
    ("1", "The command could not do its job, or check found a player that is not perfect."),
    ("2", "The command line was wrong."),
    ("130", "The command was stopped with Ctrl-C."),
];

/// The manual page carries this date, on which this version was released.
const RELEASE_DATE: &str = "2026-12-30";

/// Lines of text in the page's source are wrapped at this width.
const SOURCE_WIDTH: usize = 78;

/// Writes the manual page of `program`.
pub fn write(out: &mut impl Write, program: Command) -> io::Result<()> {
    let mut page = Vec::new();
    write_sections(&mut page, program)?;
    write_tidied(out, &String::from_utf8_lossy(&page))
}

fn write_sections(out: &mut impl Write, program: Command) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();

    let title = program.get_name().to_uppercase();
    let page = Man::new(program.clone()).title(title).date(RELEASE_DATE);
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    write_examples(out, &program)?;
    write_list_section(out, "KEYS", tui::key_help())?;

    // The generator would only point to a page for each command, which nothing installs.
    for command in program.get_subcommands() {
        write_command_section(out, program.get_name(), command)?;
    }

    write_list_section(out, "EXIT STATUS", EXIT_CODES)?;
    page.render_version_section(out)
}

/// Writes the section about one command, with its synopsis and its options as subsections.
fn write_command_section(
    out: &mut impl Write,
    program_name: &str,
    command: &Command,
) -> io::Result<()> {
    let title = format!("{program_name} {}", command.get_name()).to_uppercase();
    let about = command.get_long_about().or(command.get_about()).unwrap_or_default().to_string();
    let mut heading = Roff::new();
    heading.control("SH", [title.as_str()]);
    heading.text([roman(about)]);
    heading.to_writer(out)?;

    let page = Man::new(command.clone());
    let mut sections = Vec::new();
    page.render_synopsis_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    let subsections = String::from_utf8_lossy(&sections).replace(".SH ", ".SS ");
    out.write_all(subsections.as_bytes())?;

    write_examples(out, command)
}

/// Writes a section that lists terms, each with its meaning.
fn write_list_section(
    out: &mut impl Write,
    title: &str,
    items: impl IntoIterator<Item = (&'static str, &'static str)>,
) -> io::Result<()> {
    let mut section = Roff::new();
    section.control("SH", [title]);
    for (term, meaning) in items {
        section.control("TP", []);
        section.text([bold(term)]);
        section.text([roman(meaning)]);
    }
    section.to_writer(out)
}

/// Writes the examples from the end of a command's help, with their lines kept as they are.
fn write_examples(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let examples = command.get_after_help().unwrap_or_default().to_string();
    let mut paragraph = Roff::new();
    paragraph.control("PP", []);
    paragraph.control("nf", []);
    paragraph.text([roman(examples)]);
    paragraph.control("fi", []);
    paragraph.to_writer(out)
}

/// Writes the page without the things that the generator leaves and `mandoc -Tlint` objects to: long
/// lines, spaces at their ends, and breaks that do nothing.
fn write_tidied(out: &mut impl Write, page: &str) -> io::Result<()> {
    // Two line breaks around an empty line become one request for a blank line.
    let page = page.replace("\n.br\n\n.br\n", "\n.sp\n");

    let mut is_verbatim = false;
    for line in page.lines().map(str::trim_end) {
        match line {
            "" => continue,
            ".nf" => is_verbatim = true,
            ".fi" => is_verbatim = false,
            _ => {}
        }

        let is_request = line.starts_with('.');
        if is_request || is_verbatim {
            writeln!(out, "{line}")?;
        } else {
            writeln!(out, "{}", wrap_text(line))?;
        }
    }
    Ok(())
}

/// Breaks a long line of the page's text at its spaces.
fn wrap_text(line: &str) -> String {
    let options = textwrap::Options::new(SOURCE_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrapped = textwrap::fill(line, options);

    // A line of text that began with a dot would be taken for a request, so `\&` goes before the dot.
    wrapped.replace("\n.", "\n\\&.")
}
