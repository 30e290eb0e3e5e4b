// Package strategy holds the house bots. Each plays every ruleset, and repeats
// its games when given the same seeds.
package strategy

import "github.com/seabattle-arena/seabattle/botkit"

// Names lists the house bots, weakest first.
func Names() []string { return []string{"random", "hunter", "density", "perelman", "champion"} }

// New returns a house bot for one table, or false if there is none of that name.
func New(name string) (botkit.Bot, bool) {
	switch name {
	case "random":
		return random{}, true
	case "hunter":
		return hunter{}, true
	case "density":
		return &density{}, true
	case "perelman":
		return &perelman{}, true
	case "champion":
		return &champion{}, true
	}
	return nil, false
}
