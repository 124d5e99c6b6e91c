//! This module holds the lessons as data. In every step the learner is X, and it is X's move.

use super::lesson::{Lesson, LessonStep, StepPicture, Task, UltimateTask};

/// These lessons teach a beginner never to lose on 3x3. They are taken in this order, before the test.
pub const CLASSIC: [&Lesson; 5] =
    [&TAKE_A_WIN, &BLOCK, &MAKE_A_FORK, &ANSWER_THE_FIRST_MOVE, &STOP_A_FORK];

/// These lessons introduce ultimate. They are taken in this order, after the test.
pub const ULTIMATE: [&Lesson; 2] = [&SENDING, &TAKING_A_BOARD];

pub const TAKE_A_WIN: Lesson = Lesson {
    id: "win",
    title: "Take a win",
    topic: "taking a win",
    mistake_name: "missing a win",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 1, 8],
            instruction: "You are X. Three in a line wins. Finish your line.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 1, 8, 2],
            instruction: "A line can slant, with its gap in the middle. Find your win.",
            picture: StepPicture::OnlyAsHint,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1, 0, 4, 3],
            instruction: "O has two in a line too. It is your move, so win first!",
            picture: StepPicture::OnlyAsHint,
        },
    ],
};

pub const BLOCK: Lesson = Lesson {
    id: "block",
    title: "Block",
    topic: "blocking",
    mistake_name: "not blocking",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 1],
            instruction: "O is about to finish a line. Block it: take that cell yourself.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 2],
            instruction: "The gap can be in the middle. Block O's line.",
            picture: StepPicture::OnlyAsHint,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4, 0, 2],
            instruction: "Look for two Os in a line, and block them.",
            picture: StepPicture::OnlyAsHint,
        },
    ],
};

pub const MAKE_A_FORK: Lesson = Lesson {
    id: "fork",
    title: "Make a fork",
    topic: "making two lines at once",
    mistake_name: "missing two lines at once",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1, 5, 3, 7, 0, 2],
            instruction: "O blocks one line. Now win with the other.",
            picture: StepPicture::ForkThenBlock,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1, 5, 3, 7],
            instruction: "The small X would make two lines at once. Play there to make a fork.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4, 1, 0, 8],
            instruction: "Find a fork: one move that makes two lines.",
            picture: StepPicture::OnlyAsHint,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 8, 2],
            instruction: "One move can be a block and a fork. Find it.",
            picture: StepPicture::OnlyAsHint,
        },
    ],
};

pub const ANSWER_THE_FIRST_MOVE: Lesson = Lesson {
    id: "first move",
    title: "Answer the first move",
    topic: "answering the first move",
    mistake_name: "an unsafe answer to the first move",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4],
            instruction: "O began in the centre. Play in a corner, or O can win.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0],
            instruction: "O began in a corner. Now only the centre is safe.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1],
            instruction: "O began on an edge. The centre is safe.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[],
            instruction: "You start, and any cell is safe. The centre is the easiest.",
            picture: StepPicture::Shown,
        },
    ],
};

pub const STOP_A_FORK: Lesson = Lesson {
    id: "stop a fork",
    title: "Stop a fork",
    topic: "stopping two lines at once",
    mistake_name: "allowing two lines at once",
    steps: &[
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[1, 4, 3],
            instruction: "O could make a fork at the small O. Take that cell first.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 5],
            instruction: "Where could O make a fork? Take that cell first.",
            picture: StepPicture::OnlyAsHint,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[0, 4, 8],
            instruction: "Each small O is a fork. Play the small X, so that O must block away from them.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::BestMoveOn3x3,
            moves: &[4, 0, 8],
            instruction: "Get two in a line, so that O must block. Make sure that O's block is not a fork.",
            picture: StepPicture::OnlyAsHint,
        },
    ],
};

pub const SENDING: Lesson = Lesson {
    id: "ultimate: sending",
    title: "Where a move sends",
    topic: "where a move sends the other side",
    mistake_name: "sending the other side to a good board",
    steps: &[
        LessonStep {
            task: Task::Ultimate(UltimateTask::SendToBoard(4)),
            moves: &[20],
            instruction: "You play in the lit board. Your cell picks O's next board: cell 4 \
                          sends O to board 4. Try it.",
            picture: StepPicture::OnlyAsHint,
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::SendToBoard(8)),
            moves: &[40, 30, 10],
            instruction: "Cells and boards have the same numbers. Send O to board {}.",
            picture: StepPicture::OnlyAsHint,
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::GiveAFreeMove),
            moves: &[75, 73, 57, 19, 66],
            instruction: "A board that is won is closed. Send O there, and see what happens.",
            picture: StepPicture::OnlyAsHint,
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::GiveNoBoard),
            moves: &[37, 41, 44, 42, 28, 14, 53, 70, 39, 45, 54, 10, 48, 72, 56],
            instruction: "O has two in a line in some boards. Send O where O cannot win a board.",
            picture: StepPicture::Shown,
        },
    ],
};

pub const TAKING_A_BOARD: Lesson = Lesson {
    id: "ultimate: taking",
    title: "When to take a board",
    topic: "when to take a board",
    mistake_name: "taking a board at too high a price",
    steps: &[
        LessonStep {
            task: Task::Ultimate(UltimateTask::TakeABoardSafely),
            moves: &[75, 73, 57, 19],
            instruction: "Three in a line wins a small board. Three boards in a line win the \
                          game. Take this board.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::AvoidLosing),
            moves: &[79, 77, 61, 21, 73, 76, 75, 72, 64, 49, 57, 18, 55, 22, 66, 29, 7],
            instruction: "You could take this board, but look where that sends O! O needs one \
                          more board. Find a safe move.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::AvoidLosing),
            moves: &[74, 78, 65, 42, 45, 73, 67, 30, 2, 15, 37, 48, 56, 6, 11, 51, 29],
            instruction: "Here, taking the board lets O play anywhere, and win. Find a safe \
                          move.",
            picture: StepPicture::Shown,
        },
        LessonStep {
            task: Task::Ultimate(UltimateTask::TakeABoardSafely),
            moves: &[34, 5, 8, 15, 46, 66, 37, 40, 30, 1, 3, 11, 35, 6, 2, 17, 33, 10, 31, 13, 32],
            instruction: "Two cells take this board. Look where each sends O, and take it the \
                          safe way.",
            picture: StepPicture::OnlyAsHint,
        },
    ],
};
