//! The lessons, as data. In each the learner is X, and it is X's move.

use super::lesson::{Lesson, Step, Task};

const fn step(task: Task, moves: &'static [u8], words: &'static str) -> Step {
    Step { task, moves, words }
}

pub const TAKE_A_WIN: Lesson = Lesson {
    id: "win",
    title: "Take a win",
    fault: "missing a win",
    steps: &[
        step(
            Task::Best,
            &[0, 4, 1, 8],
            "Three in a line wins. You are X, and you have two in a line. Take the third cell.",
        ),
        step(
            Task::Best,
            &[0, 1, 8, 2],
            "A line can slant, and its gap can be in the middle. Find your win.",
        ),
        step(
            Task::Best,
            &[1, 0, 4, 3],
            "Now O has two in a line too. It is your move, so win first!",
        ),
    ],
};

pub const BLOCK: Lesson = Lesson {
    id: "block",
    title: "Block",
    fault: "not blocking",
    steps: &[
        step(
            Task::Best,
            &[0, 4, 1],
            "O has two in a line, and wins next time. Block: take the third cell yourself.",
        ),
        step(Task::Best, &[0, 4, 2], "The gap can be in the middle of the line. Block it."),
        step(
            Task::Best,
            &[4, 0, 2],
            "Before each move, look for two Os in a line. Slanting lines count too.",
        ),
    ],
};

pub const MAKE_A_FORK: Lesson = Lesson {
    id: "fork",
    title: "Make a fork",
    fault: "missing a fork",
    steps: &[
        step(
            Task::Best,
            &[0, 1, 2, 3],
            "A fork is one move that gives you two lines of two. O can block only one! Make a fork.",
        ),
        step(
            Task::Best,
            &[4, 1, 0, 8],
            "Find one move that makes two in a line with each of your Xs.",
        ),
        step(Task::Best, &[0, 4, 8, 2], "Sometimes one move is a block and a fork. Find it."),
    ],
};

pub const ANSWER_THE_FIRST_MOVE: Lesson = Lesson {
    id: "first move",
    title: "Answer the first move",
    fault: "an unsafe answer to the first move",
    steps: &[
        step(
            Task::Best,
            &[4],
            "O began in the middle cell, the centre. Against the centre, only a corner is safe.",
        ),
        step(Task::Best, &[0], "O began in a corner. Against a corner, only the centre is safe."),
        step(
            Task::Best,
            &[1],
            "A cell between two corners is an edge. Against an edge, the centre is safe.",
        ),
        step(
            Task::Best,
            &[],
            "Now you start, and any cell is safe. When no other rule fits, take the centre, or else a corner.",
        ),
    ],
};

pub const STOP_A_FORK: Lesson = Lesson {
    id: "stop a fork",
    title: "Stop a fork",
    fault: "allowing a fork",
    steps: &[
        step(
            Task::Best,
            &[1, 4, 3],
            "O wants a fork too. Find the one cell that would give O two lines of two, and take it.",
        ),
        step(
            Task::Best,
            &[0, 4, 5],
            "Where could O fork next? If there is just one such cell, take it first.",
        ),
        step(
            Task::Best,
            &[0, 4, 8],
            "A trap! O can fork in two corners, so taking one loses. Make two in a line, so that O must block.",
        ),
        step(
            Task::Best,
            &[4, 0, 8],
            "O could fork in four cells! Make two in a line. But look: the cell where O blocks must not fork.",
        ),
    ],
};

pub const SENDING: Lesson = Lesson {
    id: "ultimate: sending",
    title: "Where a move sends",
    fault: "sending the other side to a good board",
    steps: &[
        step(
            Task::Send(4),
            &[20],
            "You play in the lit board. Your cell picks O's next board: cell 4 sends O to board 4. Try it.",
        ),
        step(
            Task::Send(8),
            &[40, 30, 10],
            "Cells and boards have the same numbers. Send O to board {}.",
        ),
        step(
            Task::GiveAFreeMove,
            &[75, 73, 57, 19, 66],
            "A board that is won is closed. Send O there, and see what happens.",
        ),
        step(
            Task::GiveNoBoard,
            &[37, 41, 44, 42, 28, 14, 53, 70, 39, 45, 54, 10, 48, 72, 56],
            "O has two in a line in some boards. Send O where O cannot win a board.",
        ),
    ],
};

pub const TAKING_A_BOARD: Lesson = Lesson {
    id: "ultimate: taking",
    title: "When to take a board",
    fault: "taking a board at too high a price",
    steps: &[
        step(
            Task::TakeABoard,
            &[75, 73, 57, 19],
            "Three in a line wins a small board. Three boards in a line win the game. Take this board.",
        ),
        step(
            Task::StayAlive,
            &[79, 77, 61, 21, 73, 76, 75, 72, 64, 49, 57, 18, 55, 22, 66, 29, 7],
            "You could take this board, but look where that sends O! O needs one more board. Find a safe move.",
        ),
        step(
            Task::StayAlive,
            &[74, 78, 65, 42, 45, 73, 67, 30, 2, 15, 37, 48, 56, 6, 11, 51, 29],
            "Here, taking the board lets O play anywhere, and win. Find a safe move.",
        ),
        step(
            Task::TakeABoard,
            &[34, 5, 8, 15, 46, 66, 37, 40, 30, 1, 3, 11, 35, 6, 2, 17, 33, 10, 31, 13, 32],
            "Two cells take this board. Look where each sends O, and take it the safe way.",
        ),
    ],
};

/// These teach never to lose, and the test follows them.
pub const CLASSIC: [&Lesson; 5] =
    [&TAKE_A_WIN, &BLOCK, &MAKE_A_FORK, &ANSWER_THE_FIRST_MOVE, &STOP_A_FORK];
pub const ULTIMATE: [&Lesson; 2] = [&SENDING, &TAKING_A_BOARD];
