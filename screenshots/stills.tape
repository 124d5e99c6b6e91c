# From the project's root: cargo build --release && vhs screenshots/stills.tape
Output target/stills.txt
Source screenshots/setup.tape

Type "tictactoe --seed 3"
Enter
Show
Wait+Screen /Welcome/
Sleep 300ms
Screenshot screenshots/welcome.png
Sleep 300ms

Type "2840h"
Up
Sleep 300ms
Screenshot screenshots/game.png
Sleep 300ms

Type "t"
Sleep 300ms
Screenshot screenshots/tips.png
Sleep 300ms

Type "q"
Sleep 300ms
Type "tictactoe --no-history --x human --o human --first x"
Enter
Wait+Screen /to move/
Type "4108632"
Wait+Screen /was better/
Up
Sleep 3500ms
Screenshot screenshots/review.png
Sleep 300ms

Type "q"
Sleep 300ms
Type "tictactoe --no-history --x human --o human --first x --names Ana,Bo"
Enter
Wait+Screen /to move/
Type "8402637"
Wait+Screen /was better/
Up
Sleep 1500ms
Screenshot screenshots/fork.png
Sleep 300ms

Type "q"
Sleep 300ms
Type "tictactoe --no-history --learn --seed 1"
Enter
Wait+Screen /Take a win/
Down 3
Enter
Sleep 300ms
Type "1"
Wait+Screen /wins that way/
Sleep 300ms
Screenshot screenshots/lesson.png
Sleep 300ms

Type "q"
Sleep 300ms
Type "tictactoe --board 15 --x hard --o medium --seed 2 --speed max"
Enter
Wait+Screen /another game/
Sleep 2s
Up
Sleep 300ms
Screenshot screenshots/large-board.png
Sleep 300ms

Type "q"
Sleep 300ms
Type "tictactoe --no-history --puzzles --board 15 --seed 1"
Enter
Wait+Screen /to move and/
Type "t"
Sleep 300ms
Screenshot screenshots/puzzle.png
Sleep 300ms

Type "q"
Sleep 300ms
Type "tictactoe --no-history --x easy --games 100000 --speed max --seed 2"
Enter
Wait+Screen /Play another game/
Tab
Sleep 300ms
Screenshot screenshots/scores.png
Sleep 300ms
Type "q"

Sleep 300ms
Type "tictactoe --no-history --ultimate --x human --first x --moves 40,39,38,43,50,69,29,7,13,49,59,25,77,71,33,10,31,5,24,65,35,16,41"
Enter
Wait+Screen /sends/
Sleep 300ms
Screenshot screenshots/ultimate.png
Sleep 300ms

Type "q"
Sleep 300ms
Type "tictactoe host --no-history"
Enter
Wait+Screen /join/
Sleep 300ms
Screenshot screenshots/two-machines.png
Sleep 300ms
Type "q"
