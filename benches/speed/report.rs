//! This module prints a measured figure beside its target, and says whether the target was met.

pub fn at_most(what: &str, figure: f64, unit: &str, limit: f64) {
    let is_met = figure <= limit;
    print_row(what, figure, unit, &format!("at most {limit}"), is_met);
}

pub fn at_least(what: &str, figure: f64, unit: &str, limit: f64) {
    let is_met = figure >= limit;
    print_row(what, figure, unit, &format!("at least {limit}"), is_met);
}

pub fn between(what: &str, figure: f64, unit: &str, least: f64, most: f64) {
    let is_met = (least..=most).contains(&figure);
    print_row(what, figure, unit, &format!("{least} to {most}"), is_met);
}

fn print_row(what: &str, figure: f64, unit: &str, target: &str, is_met: bool) {
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("{what:58}{figure:9.3} {unit:5} {target:14}{verdict}");
}
