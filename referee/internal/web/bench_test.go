package web_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
	"github.com/seabattle-arena/seabattle/referee/internal/testkit"
	"github.com/seabattle-arena/seabattle/referee/internal/testkit/bigstore"
	"github.com/seabattle-arena/seabattle/referee/internal/testkit/servertest"
)

// BenchmarkPages times each page over loopback, with 1,000 bots and a million
// games in SQLite. Every request makes its page afresh. Its -benchtime must be
// a count, at most 100x, to stay within one address's burst of requests.
func BenchmarkPages(b *testing.B) {
	const bots, games = 1000, 1_000_000
	db := testkit.SQLite(b)
	must(0, bigstore.Fill(b.Context(), db, bots, games))
	s := site{servertest.Start(b, servertest.Options{Config: noUploads + servertest.Quiet, DB: db}), b}
	match := s.finishedMatch(new(pb.ListMatchesRequest)).GetId()

	var everyone []string
	for n := range bots {
		everyone = append(everyone, bigstore.BotName(n))
	}
	for name, stage := range map[string]*pb.StagePlan{
		"groups":  {Format: pb.StageFormat_STAGE_FORMAT_ROUND_ROBIN, Groups: 50},
		"swiss":   {Format: pb.StageFormat_STAGE_FORMAT_SWISS},
		"bracket": {Format: pb.StageFormat_STAGE_FORMAT_DOUBLE_ELIMINATION},
	} {
		s.startContest(&pb.ContestPlan{Name: name, Entrants: everyone, Stages: []*pb.StagePlan{stage}})
	}

	s.startContest(&pb.ContestPlan{Name: "huge", Entrants: everyone[:447], Stages: []*pb.StagePlan{{Format: pb.StageFormat_STAGE_FORMAT_ROUND_ROBIN}}})
	for _, page := range [][2]string{
		{"ladder", "/"}, {"ladder-last", "/?page=20"}, {"bot", "/bots/" + bigstore.BotName(0)},
		{"matches", "/matches"}, {"matches-oldest", "/matches?from=49"}, {"match", "/matches/" + match}, {"replay", "/games/" + match + "-20"},
		{"live", "/live"}, {"contests", "/contests"}, {"groups", "/contests/groups"}, {"swiss", "/contests/swiss"},
		{"bracket", "/contests/bracket"}, {"projector", "/projector/bracket"}, {"huge", "/contests/huge"}, {"play", "/play?rules=armada"}, {"join", "/join"},
	} {
		b.Run(page[0], func(b *testing.B) {
			var times []time.Duration
			for visitor := (site{s.Server, b}); b.Loop(); {
				began := time.Now()
				visitor.expect(visitor.get(page[1]), http.StatusOK)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)-1].Seconds()*1000, "slowest-ms")
		})
	}
}
