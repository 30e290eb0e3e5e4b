// Command seabattle referees Battleship games between bots.
package main

import (
	"os"

	"github.com/seabattle-arena/seabattle/referee/cli"
)

func main() { os.Exit(cli.Main()) }
