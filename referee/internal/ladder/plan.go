package ladder

import (
	"slices"
	"time"

	"github.com/seabattle-arena/seabattle/referee/internal/lobby"
	"github.com/seabattle-arena/seabattle/referee/internal/match"
	"github.com/seabattle-arena/seabattle/referee/internal/pairing"
	"github.com/seabattle-arena/seabattle/referee/internal/schedule"
)

const (
	// settledGames settles a version whose interval no opponent at hand can narrow.
	settledGames = 20_000
	// houseTeam stands for all the house bots while they must not meet.
	houseTeam = -1
)

// A draw is the members who could start a match now, as pairing sees them.
type draw struct {
	members    []*lobby.Member
	candidates []pairing.Candidate
}

func (d *draw) index(player int) int {
	return slices.IndexFunc(d.candidates, func(c pairing.Candidate) bool { return c.Player == player })
}

func (d *draw) remove(i int) {
	d.members, d.candidates = slices.Delete(d.members, i, i+1), slices.Delete(d.candidates, i, i+1)
}

func (d *draw) keepHouseApart() {
	for i, member := range d.members {
		if member.House {
			d.candidates[i].Team = houseTeam
		}
	}
}

// plan books matches until there are no bots, no room or no need for more.
func (l *Ladder) plan(now time.Time, start func(schedule.Booking)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.explainIdleness(now)
	if l.inPlay >= l.MaxMatches {
		return
	}
	free := l.freeMembers(now)
	for l.inPlay < l.MaxMatches {
		due := now.Sub(l.lastStart) >= l.SettledPause
		houseResting := !l.service.shift.open(now)
		if houseResting {
			free.keepHouseApart()
		}
		if !due && !l.needsPlay(free, houseResting) {
			return
		}
		pair, ok := l.pairing.Next(free.candidates)
		if !ok {
			return
		}
		start(l.book(now, pair, [2]*lobby.Member{free.members[free.index(pair.A)], free.members[free.index(pair.B)]}))
		for _, player := range []int{pair.A, pair.B} {
			if i := free.index(player); !free.members[i].Bot.Free() {
				free.remove(i)
			}
		}
	}
}

func (l *Ladder) freeMembers(now time.Time) *draw {
	free := new(draw)
	standings := l.standings.Load()
	for _, member := range l.service.Lobby.Members() {
		if l.has(member) && !member.Reserved.Load() && !l.benches[member.VersionID].holds(now) && member.Bot.Free() {
			free.members = append(free.members, member)
			free.candidates = append(free.candidates, pairing.Candidate{
				Player:   l.player(member.VersionID),
				Team:     int(member.TeamID),
				Newcomer: member.Favoured && standings.games[member.VersionID] < ProvisionalGames,
			})
		}
	}
	return free
}

// needsPlay reports whether a free bot's place is still in doubt. Doubt about a
// resting house bot does not count, or visitors would never get a rest.
func (l *Ladder) needsPlay(free *draw, houseResting bool) bool {
	return slices.ContainsFunc(free.members, func(m *lobby.Member) bool { return (!m.House || !houseResting) && !l.settled(m) })
}

func (l *Ladder) settled(member *lobby.Member) bool {
	games := l.standings.Load().games[member.VersionID]
	return games >= settledGames || games >= ProvisionalGames && l.pairing.Settled(l.player(member.VersionID))
}

func (l *Ladder) book(now time.Time, pair pairing.Match, members [2]*lobby.Member) schedule.Booking {
	houseOnly := members[0].House && members[1].House
	l.inPlay++
	l.lastStart = now
	if houseOnly {
		l.service.shift.begin()
	}
	delete(l.idlers, members[0])
	delete(l.idlers, members[1])
	return schedule.Booking{
		Members: members, Terms: l.Terms, Occasion: match.Occasion{Ladder: l.Name},
		Done: func(score match.Score, err error) {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.inPlay--
			l.pairing.Done(pair)
			ended := time.Now()
			if houseOnly {
				l.service.shift.end(now, ended)
			}
			if err == nil {
				l.outdate()
				l.judgeConduct(ended, members, score)
			}
		},
	}
}
