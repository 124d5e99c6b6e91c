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
Type "t"
Sleep 2s
Type "t4"
Sleep 1.2s
Type "2"
Sleep 1.2s
Type "5"
Sleep 2s
Up
Sleep 3s
Type "+c"
Sleep 3.5s
Type "+"
Sleep 800ms
Tab
Sleep 2.5s
