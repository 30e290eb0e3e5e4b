package recordfile

import (
	"fmt"

	pb "github.com/seabattle-arena/seabattle/proto/seabattle/v1"
)

// Find returns the game of a file that has this ID, or whose place in the file,
// counted from 1, is this number.
func Find(path, game string) (*pb.GameRecord, error) {
	count := 0
	for line, err := range Lines(path) {
		if err != nil {
			return nil, err
		}
		if count++; fmt.Sprint(count) == game || line.Err == nil && line.Record.GetId() == game {
			if line.Err != nil {
				return nil, fmt.Errorf("%s, line %d: %w", path, line.Number, line.Err)
			}
			return line.Record, nil
		}
	}
	return nil, fmt.Errorf("%s has no game %q: give a game's id, or a number from 1 to %d", path, game, count)
}

// Earlier returns the games of a file that came before this one in its match,
// in order. All of them must be there.
func Earlier(path string, game *pb.GameRecord) ([]*pb.GameRecord, error) {
	var games []*pb.GameRecord
	for line, err := range Lines(path) {
		next := uint32(len(games) + 1)
		if err != nil || next >= game.GetGameNumber() {
			return games, err
		}
		if line.Record.GetMatchId() == game.GetMatchId() && line.Record.GetGameNumber() == next {
			games = append(games, line.Record)
		}
	}
	if missing := uint32(len(games) + 1); missing < game.GetGameNumber() {
		return nil, fmt.Errorf("%s lacks game %d of match %s", path, missing, game.GetMatchId())
	}
	return games, nil
}
