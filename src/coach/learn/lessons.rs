//! This module holds the lessons as data. In every step the learner is X, and it is X's move.

use super::lesson::{Lesson, LessonStep, Task, UltimateTask};

/// These lessons teach a beginner never to lose on 3x3. They are taken in this order, before the test.
pub const CLASSIC: [&Lesson; 5] =
    [&TAKE_A_WIN, &BLOCK, &MAKE_A_FORK, &ANSWER_THE_FIRST_MOVE, &STOP_A_FORK];

/// These lessons introduce ultimate. They are taken in this order, after the test.
pub const ULTIMATE: [&Lesson; 2] = [&SENDING, &TAKING_A_BOARD];

pub const TAKE_A_WIN: Lesson = Lesson {
    id: "win",
    title: "Take a win",
    mistake_name: "missing a win",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 1, 8],
            instruction: "Three in a line wins. You are X, and you have two in a line. Take the \
                          third cell.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 1, 8, 2],
            instruction: "A line can slant, and its gap can be in the middle. Find your win.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1, 0, 4, 3],
            instruction: "Now O has two in a line too. It is your move, so win first!",
        },
    ],
};

pub const BLOCK: Lesson = Lesson {
    id: "block",
    title: "Block",
    mistake_name: "not blocking",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 1],
            instruction: "O has two in a line, and wins next time. Block: take the third cell \
                          yourself.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 2],
            instruction: "The gap can be in the middle of the line. Block it.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4, 0, 2],
            instruction: "Before each move, look for two Os in a line. Slanting lines count too.",
        },
    ],
};

pub const MAKE_A_FORK: Lesson = Lesson {
    id: "fork",
    title: "Make a fork",
    mistake_name: "missing a fork",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 1, 2, 3],
            instruction: "A fork is one move that gives you two lines of two. O can block only \
                          one! Make a fork.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4, 1, 0, 8],
            instruction: "Find one move that makes two in a line with each of your Xs.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 8, 2],
            instruction: "Sometimes one move is a block and a fork. Find it.",
        },
    ],
};

pub const ANSWER_THE_FIRST_MOVE: Lesson = Lesson {
    id: "first move",
    title: "Answer the first move",
    mistake_name: "an unsafe answer to the first move",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4],
            instruction: "O began in the middle cell, the centre. Against the centre, only a \
                          corner is safe.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0],
            instruction: "O began in a corner. Against a corner, only the centre is safe.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1],
            instruction: "A cell between two corners is an edge. Against an edge, the centre is \
                          safe.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[],
            instruction: "Now you start, and any cell is safe. When no other rule fits, take the \
                          centre, or else a corner.",
        },
    ],
};

pub const STOP_A_FORK: Lesson = Lesson {
    id: "stop a fork",
    title: "Stop a fork",
    mistake_name: "allowing a fork",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1, 4, 3],
            instruction: "O wants a fork too. Find the one cell that would give O two lines of \
                          two, and take it.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 5],
            instruction: "Where could O fork next? If there is just one such cell, take it \
                          first.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 8],
            instruction: "A trap! O can fork in two corners, so taking one loses. Make two in a \
                          line, so that O must block.",
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4, 0, 8],
            instruction: "O could fork in four cells! Make two in a line. But look: the cell \
                          where O blocks must not fork.",
        },
    ],
};

pub const SENDING: Lesson = Lesson {
    id: "ultimate: sending",
    title: "Where a move sends",
    mistake_name: "sending the other side to a good board",
    steps: &[
        LessonStep {
            task: Task::Ultimate(UltimateTask::SendToBoard(4)),
            moves: &[20],
            instruction: "You play in the lit board. Your cell picks O's next board: cell 4 \
                          sends O to board 4. Try it.",
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::SendToBoard(8)),
            moves: &[40, 30, 10],
            instruction: "Cells and boards have the same numbers. Send O to board {}.",
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::GiveAFreeMove),
            moves: &[75, 73, 57, 19, 66],
            instruction: "A board that is won is closed. Send O there, and see what happens.",
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::GiveNoBoard),
            moves: &[37, 41, 44, 42, 28, 14, 53, 70, 39, 45, 54, 10, 48, 72, 56],
            instruction: "O has two in a line in some boards. Send O where O cannot win a board.",
        },
    ],
};

pub const TAKING_A_BOARD: Lesson = Lesson {
    id: "ultimate: taking",
    title: "When to take a board",
    mistake_name: "taking a board at too high a price",
    steps: &[
        LessonStep {
            task: Task::Ultimate(UltimateTask::TakeABoardSafely),
            moves: &[75, 73, 57, 19],
            instruction: "Three in a line wins a small board. Three boards in a line win the \
                          game. Take this board.",
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::AvoidLosing),
            moves: &[79, 77, 61, 21, 73, 76, 75, 72, 64, 49, 57, 18, 55, 22, 66, 29, 7],
            instruction: "You could take this board, but look where that sends O! O needs one \
                          more board. Find a safe move.",
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::AvoidLosing),
            moves: &[74, 78, 65, 42, 45, 73, 67, 30, 2, 15, 37, 48, 56, 6, 11, 51, 29],
            instruction: "Here, taking the board lets O play anywhere, and win. Find a safe \
                          move.",
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::TakeABoardSafely),
            moves: &[34, 5, 8, 15, 46, 66, 37, 40, 30, 1, 3, 11, 35, 6, 2, 17, 33, 10, 31, 13, 32],
            instruction: "Two cells take this board. Look where each sends O, and take it the \
                          safe way.",
        },
    ],
};
