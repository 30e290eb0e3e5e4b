// Package botkit is the Go kit for Seabattle bots. Write a [Bot] and hand it to
// [Run]; the kit speaks the protocol and tracks what is known in a [Game].
package botkit

import "github.com/seabattle-arena/seabattle/referee/rules"

// A Bot makes the decisions at one table. It plays one game after another, so
// it may remember earlier ones, and its methods are never called concurrently.
type Bot interface {
	// Place returns the fleet for a game. If it holds only ships, the kit adds
	// the mines, minesweepers and submarines that the rules ask for.
	Place(g *Game) Fleet
	// Fire names one untried cell of g.Enemy. For a volley it is called once for
	// each shot, with the cells named so far marked [Chosen].
	Fire(g *Game) Cell
}

// A Discloser is a [Bot] that chooses what to give away after it hits a mine or
// a minesweeper. For any other bot the kit chooses.
type Discloser interface {
	// Disclose returns one of the choices, which are cells of g.Own. The kind is
	// [Ship], which includes submarines, or [Mine].
	Disclose(g *Game, kind PieceKind, choices []Cell) Cell
}

// A Learner is a [Bot] that wants to hear how each game ended.
type Learner interface {
	// GameOver reveals the opponent's fleet, which is nil if it placed none or
	// the game is void.
	GameOver(g *Game, result Result, enemy Fleet)
}

// The nouns of the game, so that a bot need import only this package.
type (
	// A Cell is a square of a field, counted from 0 at the top left.
	Cell = rules.Cell
	// A Piece is a ship, mine, minesweeper or submarine on a field.
	Piece = rules.Piece
	// A PieceKind says what a piece is.
	PieceKind = rules.PieceKind
	// A Fleet is all that one side places.
	Fleet = rules.Fleet
	// A Ruleset is one variant of the game.
	Ruleset = rules.Ruleset
	// A Shot is all that both sides know about one shot.
	Shot = rules.Shot
	// A Result is how a game came out. Compare its Winner with [Game.Seat].
	Result = rules.Result
)

// The kinds of piece.
const (
	Ship        = rules.Ship
	Mine        = rules.Mine
	Minesweeper = rules.Minesweeper
	Submarine   = rules.Submarine
)
