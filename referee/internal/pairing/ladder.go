// Package pairing decides who plays whom: on a ladder, and in each tournament
// format. It is arithmetic only. docs/ratings.md and docs/formats.md explain it.
package pairing

import (
	"math/rand/v2"
	"slices"
)

// Candidate is a bot that could start a match now.
type Candidate struct {
	Player   int  // small and not negative: it indexes a slice
	Team     int  // bots of one team never meet
	Newcomer bool // goes before the others
	// An Aloof bot, which is hosted, cannot meet a Connected one now.
	Connected, Aloof bool
}

// Meets reports whether the two may play each other.
func (c Candidate) Meets(other Candidate) bool {
	apart := c.Aloof && other.Connected || c.Connected && other.Aloof
	return c.Team != other.Team && !apart
}

// Match is two players to be matched. A is the one that the match is for.
type Match struct {
	A, B int
}

const (
	// patience is how many matches per free bot may pass a bot over before it
	// goes first.
	patience = 4
	// shortlist is the most opponents that are weighed for one match.
	shortlist = 128
)

// Ladder chooses a ladder's matches. Between fits it allows for the matches
// that it has handed out. It holds nothing that needs storing, and is not safe
// for concurrent use.
type Ladder struct {
	games   float64 // in a match
	random  *rand.Rand
	bots    []bot // by player
	median  entry // the middle rating and margin of the last fit
	playing int   // bots with a match in play
}

// NewLadder starts pairing for matches of the given number of games.
func NewLadder(games int, random *rand.Rand) *Ladder {
	return &Ladder{games: float64(games), random: random, median: entry{margin: unratedMargin}}
}

// Next chooses a match among the free bots and counts it as in play until
// Done. List a bot once, and again in the next call if it has another table.
//
// It returns false if the neediest bot meets none of the others, and at times when
// a match in play will soon widen a narrow choice: ask again after the next Done.
func (l *Ladder) Next(free []Candidate) (Match, bool) {
	if len(free) < 2 {
		return Match{}, false
	}
	first := l.neediest(free)
	opponents := l.opponents(first, free)
	if len(opponents) == 0 || !first.Newcomer && l.waits(free, len(opponents)) {
		return Match{}, false
	}
	match := Match{A: first.Player, B: l.bestOpponent(first.Player, opponents)}
	for _, c := range free {
		l.bots[c.Player].passedOver++
	}
	information := l.information(&l.bots[match.A], &l.bots[match.B])
	l.start(match.A, match.B, information)
	l.start(match.B, match.A, information)
	return match, true
}

// Done must follow every match from Next, however it ended.
func (l *Ladder) Done(match Match) {
	for _, player := range []int{match.A, match.B} {
		b := &l.bots[player]
		if b.inPlay--; b.inPlay == 0 {
			l.playing--
		}
	}
}

func (l *Ladder) start(player, opponent int, information float64) {
	b := &l.bots[player]
	if b.inPlay++; b.inPlay == 1 {
		l.playing++
	}
	b.passedOver, b.lastOpponent = 0, opponent
	b.information += information
	b.expect(information)
}

// neediest picks an overdue bot, or else a newcomer, or else anyone: of those,
// the one with the greatest claim.
func (l *Ladder) neediest(free []Candidate) Candidate {
	const anyone, newcomer, overdue = 0, 1, 2
	var best Candidate
	bestClass, bestClaim := anyone, -1.0
	for _, c := range free {
		b := l.bot(c.Player)
		class, claim := anyone, b.need
		switch {
		case b.passedOver >= patience*len(free):
			class, claim = overdue, float64(b.passedOver)
		case c.Newcomer:
			class, claim = newcomer, b.variance
		}
		if class > bestClass || class == bestClass && claim > bestClaim {
			best, bestClass, bestClaim = c, class, claim
		}
	}
	return best
}

// opponents lists whom first may meet: its last opponent only if nobody else.
func (l *Ladder) opponents(first Candidate, free []Candidate) []int {
	opponents := make([]int, 0, len(free))
	for _, c := range free {
		if first.Meets(c) {
			opponents = append(opponents, c.Player)
		}
	}
	if last := slices.Index(opponents, l.bots[first.Player].lastOpponent); last >= 0 && len(opponents) > 1 {
		return slices.Delete(opponents, last, last+1)
	}
	return opponents
}

// waits tosses a coin when most bots are busy. The free ones are then those
// that finished together, and pairing them at once every time would split the
// ladder into islands that never meet.
func (l *Ladder) waits(free []Candidate, opponents int) bool {
	busy := l.playing
	for _, c := range free {
		if l.bots[c.Player].inPlay > 0 {
			busy--
		}
	}
	return opponents <= busy && l.random.IntN(2) == 0
}

func (l *Ladder) bestOpponent(player int, opponents []int) int {
	best, bestGain := opponents[0], -1.0
	for i := range min(shortlist, len(opponents)) {
		j := i + l.random.IntN(len(opponents)-i)
		opponents[i], opponents[j] = opponents[j], opponents[i]
		if gain := l.gain(&l.bots[player], &l.bots[opponents[i]]); gain > bestGain {
			best, bestGain = opponents[i], gain
		}
	}
	return best
}
