# What both tapes share: a window of 80x24, the release build, and a history of their own.
Set FontFamily "DejaVu Sans Mono"
Set FontSize 16
Set LetterSpacing 0
Set Width 780
Set Height 504
Set Padding 16
Set Theme "Catppuccin Mocha"
Set Framerate 12
Set TypingSpeed 10ms

Hide
Type `unset NO_COLOR; export PATH="$PWD/target/release:$PATH" TICTACTOE_HISTORY="$(mktemp)"; clear`
Enter
