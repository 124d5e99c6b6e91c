# From the project's root: cargo build --release && vhs screenshots/demo.tape
Output screenshots/demo.gif
Source screenshots/setup.tape

Type "tictactoe --seed 3"
Enter
Wait+Screen /Welcome/
Show
Sleep 1.5s
Enter
Sleep 800ms
Right@300ms
Up@300ms
Enter
Sleep 1.2s
Type "4"
Sleep 1.2s
Type "2"
Sleep 1.2s
Type "5"
Sleep 2.5s
Escape
Sleep 800ms
Type "5"
Sleep 800ms
Down@250ms 3
Enter
Sleep 3s
Type "1"
Wait+Screen /wins that way/
Sleep 3s
Enter
Sleep 800ms
Type "0"
Sleep 2.5s
