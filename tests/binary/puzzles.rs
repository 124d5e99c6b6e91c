use crate::pipe::run;

#[test]
fn a_seed_gives_the_same_sheet_with_the_answers_after_the_boards() {
    let sheet = run("puzzles --seed 7 --count 2").ok();
    assert_eq!(sheet, run("puzzles --seed 7 --count 2").ok());
    insta::assert_snapshot!(sheet);
}

#[test]
fn analyze_agrees_with_each_puzzle() {
    for board in ["3", "4", "9"] {
        for puzzle in
            run(&format!("puzzles --seed 1 --count 4 --board {board} --format json")).objects()
        {
            let [position, turn] =
                ["position", "turn"].map(|field| puzzle[field].as_str().unwrap());
            let report =
                run(&format!("analyze --format json --turn {turn} {position}")).objects().remove(0);
            assert_eq!([&report["value"], &report["plies"]], [&puzzle["goal"], &puzzle["plies"]]);
            let right =
                report["moves"].as_array().unwrap().iter().filter(|m| m["value"] == puzzle["goal"]);
            assert!(right.map(|m| &m["cell"]).eq(puzzle["solutions"].as_array().unwrap()));
        }
    }
}

#[test]
fn what_cannot_be_had_gets_a_message() {
    run("puzzles --count 5000").fails(1, "there are only");
    run("puzzles --plies 4").fails(1, "the number is odd");
}
