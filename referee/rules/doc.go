// Package rules is the game of Battleship with its traditional variants.
//
// A [Ruleset] describes a variant and judges fleets. A [Game] takes each side's
// answers and returns what happened. The package does no I/O and keeps no
// time: its caller asks the players and runs the clock.
package rules
